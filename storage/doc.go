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
// keeps its chunk and its lane in that chunk for life.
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
// # Goroutines
//
// A Store belongs to one goroutine, with two exceptions. Workers may read and
// write the blocks of different chunks at once, and one [Reader] may pin
// published frames from another goroutine without a lock.
package storage
