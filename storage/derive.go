package storage

// Derive runs the last work of a frame, which sets rows from those of other chunks and leaves no trace
// in a redo. Its writes disturb nothing, and it is not repeated for a chunk that wakes, so nothing may
// use the store between it and Publish. In a redo, the work must itself wake each chunk that is
// derived from one that is awake. It can pass over the others that are Asleep, and Peek at them.
func (s *Store) Derive(work func()) {
	s.endSweepLogs()
	s.setSweeping(true)
	defer s.setSweeping(false)
	work()
}

// Asleep reports whether a redo has yet to reach the chunk.
func (c *Chunk) Asleep() bool { return c.asleep }

// Peek is Read without waking the chunk. A sleeping one gives a Temporal block as it was at the end of
// the open frame, when that last ran.
func (c *Chunk) Peek(r *Row) []uint32 {
	if c.asleep {
		return Past{tick: c.typ.store.tick}.block(c, r)
	}
	return c.Read(r)
}

// Wrote reports whether the open frame may have changed any of some rows, passing over those that are
// nil. For a sleeping chunk, so may a frame that has yet to be redone.
func (c *Chunk) Wrote(rows []*Row) bool {
	s := c.typ.store
	if !c.asleep && c.stamp != s.epoch {
		return false
	}
	for _, r := range rows {
		switch {
		case r == nil:
		case c.asleep && &(Past{tick: s.tick - 1}).block(c, r)[0] != &r.cellsAt(c.blocks[r.index].slot, c.columns)[0]:
			return true
		case c.blocks[r.index].stamp == s.epoch:
			return true
		}
	}
	return false
}

// Newborn reports whether the entity was spawned in the open frame.
func (e Entity) Newborn() bool { return e.chunk.newborn.Has(e.lane) }
