// Package scene turns published frames into what a renderer draws, on the renderer's goroutine.
// A window gets its [Scene] from the plugin render, and calls [Scene.Sync] before each picture.
//
//	logic     tick ─ publish ─ tick ─ publish ─ tick ─ publish
//	                              │ pin, read what is Dirty, acknowledge
//	renderer                    Sync ─ upload Changed ─ draw batches ─ …
//
// A Scene keeps an Instance for each column of the renderable arena, so an entity that does
// not change costs nothing. Opaque entities are drawn as runs of columns, from which the
// renderer drops those of another material. Translucent ones are listed back to front, and so
// are the triangles within each.
//
// What is not an entity is posted with each tick. A [Layer] of tiles shares the squares of its [Grid] that
// have not changed, and Sync turns those in view into the quads of a [Plane].
package scene
