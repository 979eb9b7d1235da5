package physics

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// maxWalls bounds the contacts of one body that can hide its others.
const maxWalls = 32

// A wall is a contact of a body with one that cannot give way.
type wall struct {
	*contact
	mover, fixed *body
	// outward points to the mover.
	outward  geom.Vec
	shadowed bool
}

// shadows reports whether another wall lies wholly behind this one's plane, and faces another way.
func (w *wall) shadows(other *wall) bool {
	const parallel = 1 - 1e-9
	return w.outward.Dot(other.outward) < parallel && w.fixed.Move == other.fixed.Move &&
		other.fixed.Extent(w.outward) <= w.fixed.Extent(w.outward)+w.Slop
}

// hideSeams drops the contacts that a body could reach only by passing through another.
//
// Each contact is found as if nothing else were in the way, so a body that presses on one
// tile of a floor or a wall would run into the side of the next.
func (w *world) hideSeams() {
	w.walls = w.walls[:0]
	for i := range w.contacts {
		switch c := &w.contacts[i]; {
		case !c.solid:
		case !c.a.pushable():
			w.walls = append(w.walls, wall{contact: c, mover: c.b, fixed: c.a, outward: c.Normal})
		case !c.b.pushable():
			w.walls = append(w.walls, wall{contact: c, mover: c.a, fixed: c.b, outward: c.Normal.Neg()})
		}
	}
	slices.SortStableFunc(w.walls, func(p, q wall) int { return cmp.Compare(p.mover.rank, q.mover.rank) })
	dropped := false
	for rest := w.walls; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].mover == rest[0].mover {
			n++
		}
		dropped, rest = n > 1 && dropShadowed(rest[:n]) || dropped, rest[n:]
	}
	if dropped {
		w.contacts = slices.DeleteFunc(w.contacts, func(c contact) bool { return c.solid && c.Count == 0 })
	}
}

// dropShadowed takes one body's walls. Only one that is itself in plain view may hide another.
func dropShadowed(walls []wall) (dropped bool) {
	hidden := func(i int, byShadowed bool) bool {
		for k := range walls[:min(len(walls), maxWalls)] {
			if (byShadowed || !walls[k].shadowed) && walls[k].shadows(&walls[i]) {
				return true
			}
		}
		return false
	}
	for i := range walls {
		walls[i].shadowed = hidden(i, true)
	}
	for i := range walls {
		if walls[i].shadowed && hidden(i, false) {
			walls[i].Count, dropped = 0, true
		}
	}
	return dropped
}
