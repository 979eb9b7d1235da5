package storage

import "unsafe"

// Prefetch starts loading the records that a write to the chunk will need. A large
// sweep evicts them between ticks, and waiting for each in turn would cost as much
// as a few hundred entities. It counts as a read of the chunk.
func (c *Chunk) Prefetch() {
	prefetch(c.blocks)
	prefetch(c.slots)
	prefetch(c.dirtied)
	prefetch(c.dirty)
	if h := &c.past; cap(h.entries) > 0 {
		const recent = 12 // about the entries of one tick
		all := h.entries[:cap(h.entries)]
		prefetch(all[h.head:min(h.head+recent, len(all))])
		prefetch(all[len(h.entries):min(len(h.entries)+recent, len(all))])
	}
}

func prefetch[T any](s []T) {
	const most = 8 * lineCells * cellBytes
	if len(s) > 0 {
		prefetchBytes(unsafe.Pointer(&s[0]), min(len(s)*int(unsafe.Sizeof(s[0])), most))
	}
}
