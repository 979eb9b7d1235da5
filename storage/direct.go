package storage

// The methods here are for a compiler that has checked what Get and Set would. Each is
// small enough to be inlined into its dispatch loop.

// Readable reports whether a row is of the entity's type, and the chunk need not be woken.
func (e Entity) Readable(r *Row) bool { return e.chunk.typ == r.typ && !e.chunk.asleep }

// Cell returns where a Readable field is. It is good until the next write to the row.
func (e Entity) Cell(r *Row) *uint32 { return e.chunk.cell(r, e.lane) }

// Open reports whether a field can be written through Cell, followed by Wrote and by Mark
// on each of the row's watches. That holds once Set has written the same row of the chunk in this frame.
func (e Entity) Open(r *Row) bool {
	s := e.chunk.typ.store
	return e.chunk.blocks[r.index].stamp == s.epoch && e.chunk.disturbedIn(s.tick)
}

// Wrote records a write through Cell, which must be of what Kind.Encode could return.
func (e Entity) Wrote() {
	e.chunk.writes++
	e.chunk.dirtied.set(e.lane)
}

// Watches returns those of the row. The caller must not change it.
func (r *Row) Watches() []*Watch {
	if r.watches == nil {
		return nil
	}
	return *r.watches
}

// Mark notes a write to an entity's cell.
func (w *Watch) Mark(e Entity) { w.mark(e.chunk, e.lane>>6, 1<<(e.lane&63)) }
