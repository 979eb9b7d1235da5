package storage

import (
	"math/bits"
	"slices"
)

// A Filter narrows the entities of one type by their optional components. An entity
// passes if it meets every condition, so all pass the nil Filter.
type Filter []Condition

// A Condition is that an entity has an optional component, or else that it does not.
type Condition struct {
	Presence *Row
	Present  bool
}

// Requiring returns the filter that passes the entities which have the components of some rows.
func Requiring(rows ...*Row) (f Filter) {
	for _, r := range rows {
		if c := (Condition{r.presence, true}); c.Presence != nil && !slices.Contains(f, c) {
			f = append(f, c)
		}
	}
	return f
}

// Passes reports whether an entity does.
func (f Filter) Passes(e Entity) bool {
	for _, c := range f {
		if e.Present(c.Presence) != c.Present {
			return false
		}
	}
	return true
}

// Excludes reports whether it is plain that no entity of a chunk passes. Unless the open frame has
// added or removed one of the components there, that takes no look at the entities.
func (f Filter) Excludes(c *Chunk) bool {
	for _, condition := range f {
		c.Wake()
		if p := c.plane(condition.Presence); condition.Present && p.none || !condition.Present && p.all {
			return true
		}
	}
	return false
}

// Ticking is Chunk.Ticking for the entities that pass. It may use and return the room that
// it is given, which grows as needed. The caller must not change the result.
func (f Filter) Ticking(c *Chunk, room *Bitplane) Bitplane { return f.narrow(c, c.ticking, room) }

func (f Filter) narrow(c *Chunk, lanes Bitplane, room *Bitplane) Bitplane {
	if len(f) == 0 {
		return lanes
	}
	c.Wake()
	*room = append((*room)[:0], lanes...)
	lanes = *room
	for _, condition := range f {
		flip := ^uint64(0)
		if condition.Present {
			flip = 0
		}
		for w, word := range c.plane(condition.Presence).lanes {
			lanes[w] &= word ^ flip
		}
	}
	return lanes
}

// Next is Bitplane.Next among some lanes of a chunk, for the entities that pass as they are now.
func (f Filter) Next(c *Chunk, among Bitplane, lane int) int {
	if lane == 0 && f.Excludes(c) {
		return -1
	}
	lane = among.Next(lane)
	for lane >= 0 && !f.Passes(Entity{c, lane}) {
		lane = among.Next(lane + 1)
	}
	return lane
}

// Count returns the number of a type's living entities that pass.
func (f Filter) Count(t *Type) (n int) {
	if len(f) == 0 {
		return t.alive
	}
	room := make(Bitplane, 0, defaultEntitiesPerChunk/wordLanes)
	for c := range t.Chunks() {
		for _, word := range f.narrow(c, c.active, &room) {
			n += bits.OnesCount64(word)
		}
	}
	return n
}
