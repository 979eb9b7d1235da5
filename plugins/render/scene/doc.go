// Package scene turns published frames into what a renderer draws, on the renderer's goroutine.
// A window gets its [Scene] from the plugin render, and calls [Scene.SyncAt] before each picture.
//
//	logic     tick ─ publish ─ tick ─ publish ─ tick ─ publish
//	                              │ pin, read what is Dirty, acknowledge
//	renderer                    Sync ─ upload Changed ─ draw batches ─ …
//
// A Scene keeps an Instance for each column of the renderable arena, so an entity that does
// not change costs nothing. Opaque entities that are mostly in view are drawn as runs of columns, from which the
// renderer drops those of another material. Of the rest, those in view are listed. Translucent ones are
// listed back to front, and so are the triangles within each. What only some entities have, such as a [Pose], goes
// beside that list and not in the Instance, so that the others do not pay for it.
//
// What is not an entity is posted with each tick. A [Layer] of tiles shares the squares of its [Grid] that
// have not changed, and Sync turns those in view into the quads of a [Plane].
package scene
