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
	u := Usage{Reserved: s.slabs[tier].bytes()}
	for c := range s.eachChunk {
		u.Used += c.committed[tier] * c.typ.capacity * cellBytes
		if tier == Cold {
			u.Used += len(c.cold) * cellBytes
			u.Reserved = u.Used
		}
	}
	return u
}
