package storage

import (
	"unsafe"

	"github.com/tnxrun/tnx/storage/prefetch"
)

// Prefetch starts loading the records that a write to the chunk will need. A large
// sweep evicts them between ticks, and waiting for each in turn would cost as much
// as a few hundred entities. It counts as a read of the chunk.
func (c *Chunk) Prefetch() {
	const sweptPlanes = 3 // ticking, dirtied and dirty
	prefetch.Head(c.blocks)
	prefetch.Head(c.slots)
	prefetch.Head(unsafe.Slice(&c.ticking[0], sweptPlanes*len(c.ticking)))
	// A tick frees the oldest entries of the history, and adds to its end.
	entries := c.past.entries
	prefetch.Ends(entries[c.past.head:min(len(entries)+1, cap(entries))])
}

// PrefetchHeader starts loading what Prefetch reads, and so belongs a chunk earlier.
func (c *Chunk) PrefetchHeader() {
	prefetch.Value((*[unsafe.Offsetof(c.cold)]byte)(unsafe.Pointer(c)))
}
