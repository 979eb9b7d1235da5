package storage

// The methods here are for a compiler that has checked what Get and Set would. Each is
// small enough to be inlined into its dispatch loop.

// Asleep reports whether the entity's chunk must be woken before Cell is called.
func (e Entity) Asleep() bool { return e.chunk.asleep }

// Cell returns where a field of an entity that is not Asleep is. It is good until the next write to the row.
func (e Entity) Cell(r *Row) *uint32 { return e.chunk.cell(r, e.lane) }

// Open reports whether a field can be written through Cell, followed by Wrote. That holds
// once Set has written the same row of the chunk in this frame, unless the row is watched.
func (e Entity) Open(r *Row) bool {
	s := e.chunk.typ.store
	return e.chunk.blocks[r.index].stamp == s.epoch && !r.watched && e.chunk.disturbedIn(s.tick)
}

// Wrote records a write through Cell, which must be of what Kind.Encode could return.
func (e Entity) Wrote() {
	e.chunk.writes++
	e.chunk.dirtied.set(e.lane)
}
