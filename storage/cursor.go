package storage

// A Cursor walks living entities by type, then chunk ordinal, then lane: an
// order that does not depend on where their columns are. It skips entities
// that are destroyed or spawned after it was made. It lasts for one frame.
type Cursor struct {
	types []*Type
	// horizons holds each type's next spawn position when the walk began. Spawns
	// only move up within a frame, so a newcomer at or above it came later.
	horizons      []int
	ordinal, lane int
}

// NewCursor returns a cursor over the entities of the given types.
func NewCursor(types []*Type) *Cursor {
	cur := &Cursor{types: types, horizons: make([]int, len(types))}
	for i, t := range types {
		cur.horizons[i] = t.nextFree
	}
	return cur
}

// Next returns the next entity, or false at the end.
func (cur *Cursor) Next() (Entity, bool) {
	for len(cur.types) > 0 {
		t := cur.types[0]
		for ; t.alive > 0 && cur.ordinal < len(t.chunks); cur.ordinal, cur.lane = cur.ordinal+1, 0 {
			c := t.chunks[cur.ordinal]
			if c == nil || c.population == 0 {
				continue
			}
			for lane := c.active.Next(cur.lane); lane >= 0; lane = c.active.Next(lane + 1) {
				if e := (Entity{c, lane}); c.ticking.Has(lane) || e.position() < cur.horizons[0] {
					cur.lane = lane + 1
					return e, true
				}
			}
		}
		*cur = Cursor{types: cur.types[1:], horizons: cur.horizons[1:]}
	}
	return Entity{}, false
}
