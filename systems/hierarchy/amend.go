package hierarchy

// A new family mostly takes the lanes that a destroyed one has left, the parent's and the children's. So a
// batch keeps the seat of a child that has gone, and is made again only for a child that fits no seat.

// mostAmended is how many changes of one group are worth looking at one by one.
const mostAmended = 64

// A seat is what the batches of a group were told of one lane, when they were made.
type seat struct {
	// batch counts from 1, and is 0 for a lane that is in none.
	batch int32
	// source is an index in that batch, and parent a lane of its chunk.
	source, parent uint16
}

// amend takes a group's changed links into its batches. If it reports false, they must be made again.
func (f *Forest) amend(g *group) bool {
	if g.seats == nil || len(g.changed) > mostAmended {
		return false
	}
	for _, lane := range g.changed {
		if !f.reseat(g, &g.links[lane]) {
			return false
		}
	}
	// A source with no children may have lost its chunk.
	for _, lane := range g.changed {
		if s := g.seats[lane]; s.batch != 0 && g.batches[s.batch-1].sources[s.source].children == 0 {
			return false
		}
	}
	return true
}

// reseat fills or empties the seat of a link's lane, if it can.
func (f *Forest) reseat(g *group, l *link) bool {
	seat := g.seats[l.lane]
	if seat.batch == 0 {
		return !l.listed
	}
	b := g.batches[seat.batch-1]
	s := &b.sources[seat.source]
	if b.live == nil || b.chunk != g.chunk {
		return false
	}
	change := -1
	if l.listed {
		c, lane := l.at.Place()
		if l.depth != b.depth || c != s.chunk || lane != int(seat.parent) {
			return false
		}
		change, b.placed = 1, false
	}
	if b.live.Has(int(l.lane)) != l.listed {
		b.live[l.lane/64] ^= 1 << (l.lane % 64)
		b.children, s.children = b.children+change, s.children+change
	}
	return true
}
