package storage

// Usage is the memory of one tier, in bytes.
type Usage struct {
	// Reserved is address space, which costs nothing until it is written.
	Reserved int
	// Used is the blocks that today's chunks have written, in all their slots.
	Used int
}

// Usage returns the memory of a tier. With rollback off, Temporal components
// count as Volatile.
func (s *Store) Usage(tier Tier) Usage {
	home := &s.slabs[tier]
	u := Usage{Reserved: home.bytes()}
	for c := range s.eachChunk {
		if tier == Cold {
			u.Used += len(c.cold) * cellBytes
			u.Reserved = u.Used
		}
		for i := range c.blocks {
			if c.typ.rows[i].slab == home {
				u.Used += c.blocks[i].committed.count() * c.typ.capacity * cellBytes
			}
		}
	}
	return u
}
