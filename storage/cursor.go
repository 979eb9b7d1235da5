package storage

// A Cursor walks living entities by type, then chunk ordinal, then lane: an
// order that does not depend on where their columns are. It skips entities
// that are destroyed or spawned after it was made. It lasts for one frame.
type Cursor struct {
	// types starts with the one being walked. horizon is its next spawn position when
	// the walk began, and later has those of the others. Spawns only move up within a
	// frame, so a newcomer at or above it came later.
	types   []*Type
	horizon int
	later   []int

	query *Query // nil unless it has the filters
	// The walk goes on from lane of the chunk at ordinal. chunk is that one, once it has been
	// entered, unless its type has a filter.
	ordinal, lane int
	chunk         *Chunk
}

// NewCursor returns a cursor over the entities of the given types.
func NewCursor(types []*Type) *Cursor {
	cur := &Cursor{types: types}
	if len(types) > 0 {
		cur.horizon, cur.later = types[0].nextFree, make([]int, len(types)-1)
		for i, t := range types[1:] {
			cur.later[i] = t.nextFree
		}
	}
	return cur
}

// Unfilter makes the rest of the walk ignore optional components, and returns the query that had
// the conditions on them. That may be nil.
func (cur *Cursor) Unfilter() (q *Query) {
	q, cur.query = cur.query, nil
	return q
}

// Next returns the next entity, or false at the end.
func (cur *Cursor) Next() (Entity, bool) {
	// Nearly always it is in the very next lane.
	if c, lane := cur.chunk, cur.lane; c != nil && lane>>6 < len(c.ticking) && c.ticking.Has(lane) {
		cur.lane++
		return Entity{c, lane}, true
	}
	return cur.seek()
}

func (cur *Cursor) seek() (Entity, bool) {
	for len(cur.types) > 0 {
		t := cur.types[0]
		filter := cur.query.Filter(t)
		for ; t.alive > 0 && cur.ordinal < len(t.chunks); cur.ordinal, cur.lane = cur.ordinal+1, 0 {
			c := t.chunks[cur.ordinal]
			if c == nil || c.population == 0 {
				continue
			}
			for lane := filter.Next(c, c.active, cur.lane); lane >= 0; lane = filter.Next(c, c.active, lane+1) {
				if e := (Entity{c, lane}); c.ticking.Has(lane) || e.position() < cur.horizon {
					cur.lane = lane + 1
					if filter == nil {
						cur.chunk = c
					}
					return e, true
				}
			}
		}
		cur.types, cur.ordinal, cur.lane, cur.chunk = cur.types[1:], 0, 0, nil
		if len(cur.later) > 0 {
			cur.horizon, cur.later = cur.later[0], cur.later[1:]
		}
	}
	return Entity{}, false
}
