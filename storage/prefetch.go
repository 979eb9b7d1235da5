package storage

import "github.com/tnxrun/tnx/storage/prefetch"

// Prefetch starts loading the records that a write to the chunk will need. A large
// sweep evicts them between ticks, and waiting for each in turn would cost as much
// as a few hundred entities. It counts as a read of the chunk.
func (c *Chunk) Prefetch() {
	prefetch.Head(c.blocks)
	prefetch.Head(c.slots)
	prefetch.Head(c.dirtied)
	prefetch.Head(c.dirty)
	if h := &c.past; cap(h.entries) > 0 {
		const recent = 12 // about the entries of one tick
		all := h.entries[:cap(h.entries)]
		prefetch.Head(all[h.head:min(h.head+recent, len(all))])
		prefetch.Head(all[len(h.entries):min(len(h.entries)+recent, len(all))])
	}
}
