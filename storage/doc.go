// Package storage keeps entities in tiered struct-of-arrays memory with a
// rollback ring. It knows nothing of mods and can be used alone.
//
// # Rows and columns
//
// Every field is a row and every entity a [Column], the same one in each
// [Tier]. Columns are divided into two arenas, each filled from both ends, so
// that what physics sweeps is one span and what a renderer sweeps is two:
//
//	0                 MaxRenderable                  MaxCached
//	| RENDER →    ← DUAL | PHYS →                  ← LOGIC |
//
// A [Chunk] holds entities of one [Type] and claims a run of columns. An entity
// keeps its chunk and its lane in that chunk for life, even as it gains and loses
// optional components: see [Entity.SetPresent] and [Filter].
//
// # Blocks and frames
//
// A block is one row of one chunk. A tier's slab has several slots, each with
// room for every block, and a frame is only a record of which slot holds each:
//
//	           slot 0   slot 1   slot 2
//	PosX       T-1      T        T+1      rewritten every tick
//	Mass       T-1…T+1                    shared by all three frames
//
// The first write to a block in a tick moves it to a free slot, so history
// costs only what changes. Slabs are reserved from the operating system, and a
// slot that is never written takes no memory.
//
// A [Store] always has one frame open for writing. [Store.Publish] closes it
// and opens the next, [Store.Discard] throws it away, and [Store.Rewind] goes
// back to an earlier one.
//
// # Redoing
//
// [Store.Redo] goes back so that the ticks since can be run again. Most of a tick is sweeps: work
// that depends only on a chunk's own rows and a few inputs, and that the store is told of through
// [Type.BeginSweep]. A chunk that has only been swept, and is swept in the same way again, must end
// as it did before. So a partial redo leaves it asleep at the present, and sweeps pass over it.
//
// A chunk wakes when anything reads or writes it, when its type's sweeps differ from those in the
// log, or at the first tick that did more than sweep it, which [Chunk.Disturb] has recorded. It
// then goes back to the start of the open frame, has that frame's sweeps repeated on it, and stays awake.
// Work that sets one chunk's rows from another's goes last in the frame, through [Store.Derive].
//
// # Goroutines
//
// A Store belongs to one goroutine, with two exceptions. Workers may read and
// write the blocks of different chunks at once, and one [Reader] may pin
// published frames from another goroutine without a lock.
package storage
