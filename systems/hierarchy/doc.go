// Package hierarchy keeps entities at an offset from their parents. It is exported only for package
// framework, and may change in any release.
//
// The truth is in the store: a child has a field that names its parent. A [Forest] is a cache of
// those fields, which a storage.Watch keeps up to date, and which never shows in a result.
//
//	link    one child: where its parent is, its depth, and its place in the list of its siblings
//	group   the links of one chunk
//	batch   those of a group's links that have one depth. It runs after the batches of its parents.
//	source  the parents that a batch has in one chunk, and how to copy their poses to its lanes
//
// When a frame is published, every child is in its place. So a batch has work only if the open frame
// has written its parents' poses, or its own poses or offsets, and that holds after a rewind too.
// Even then it writes only the blocks that come out different.
//
// A batch with many lanes gathers its parents' poses and runs a kernel over its chunk. One with few,
// as in a long chain, does them one at a time, with the same bits. One whose parents are scattered over
// many chunks gathers from copies in which each pose is one piece of memory.
package hierarchy
