package physics

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

// maxWalls bounds the contacts of one body that can hide its others. A pair with patches may have many.
const maxWalls, maxPatchWalls = 32, 256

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
	parallel := 1 - 1e-9
	if w.patch != nil || other.patch != nil { // A patch may have the normal of the mover's face, which is never quite level.
		parallel = shape.Alike
	}
	return w.outward.Dot(other.outward) < parallel && w.fixed.Move == other.fixed.Move &&
		w.fixed != other.fixed && // Package shape has seen to the seams of one body.
		other.extent(w.outward) <= w.plane()+w.Slop
}

// side returns the pieces of one of the wall's bodies that make its patch.
func (w *wall) side(of *body) *shape.Side {
	if of == w.a {
		return &w.patch.Sides[0]
	}
	return &w.patch.Sides[1]
}

// parts has a bit for each part of the mover that the wall holds back.
func (w *wall) parts() uint64 {
	if w.patch == nil {
		return 1
	}
	return w.side(w.mover).Parts
}

// extent returns how far what makes the wall reaches in a direction, or further.
func (w *wall) extent(along geom.Vec) float64 {
	if w.fixed.Convex() {
		return w.fixed.Extent(along)
	}
	bounds := &w.side(w.fixed).Bounds
	return bounds.Lo.Mul(along).Max(bounds.Hi.Mul(along)).Dot(geom.Splat(1))
}

// plane returns how far out the wall is, along outward.
func (w *wall) plane() float64 {
	if w.fixed.Convex() {
		return w.fixed.Extent(w.outward)
	}
	return w.side(w.fixed).Plane
}

// A ghostFilter drops ghost collisions: the contacts that a body could reach only by passing
// through another.
//
// Each contact is found as if nothing else were in the way, so a body that presses on one
// tile of a floor or a wall would run into the side of the next.
type ghostFilter struct{ walls []wall }

func (g *ghostFilter) drop(contacts []contact) []contact {
	g.walls = g.walls[:0]
	for i := range contacts {
		switch c := &contacts[i]; {
		case !c.solid:
		case !c.a.Pushable():
			g.walls = append(g.walls, wall{contact: c, mover: c.b, fixed: c.a, outward: c.Normal})
		case !c.b.Pushable():
			g.walls = append(g.walls, wall{contact: c, mover: c.a, fixed: c.b, outward: c.Normal.Neg()})
		}
	}
	slices.SortStableFunc(g.walls, func(p, q wall) int { return cmp.Compare(p.mover.Rank, q.mover.Rank) })
	dropped := false
	for rest := g.walls; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].mover == rest[0].mover {
			n++
		}
		if n > 1 {
			dropped = dropShadowed(rest[:n]) || dropped
		}
		rest = rest[n:]
	}
	if dropped {
		return slices.DeleteFunc(contacts, func(c contact) bool { return c.solid && c.Count == 0 })
	}
	return contacts
}

// dropShadowed takes one body's walls. One is hidden if those that shadow it hold back all the parts that
// could reach it. Only one that is itself in plain view may hide another.
func dropShadowed(walls []wall) (dropped bool) {
	hidden := func(i int, byShadowed bool) bool {
		exposed, most := walls[i].parts(), maxWalls
		if walls[i].patch != nil {
			most = maxPatchWalls
		}
		for k := 0; k < min(len(walls), most) && exposed != 0; k++ {
			if (byShadowed || !walls[k].shadowed) && walls[k].shadows(&walls[i]) {
				exposed &^= walls[k].parts()
			}
		}
		return exposed == 0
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

// appendBeside appends the shapes that make one surface with the body of a pair that cannot give way: the
// mover's other walls that adjoin it and move with it. So a level may be put together from many bodies.
func (p pair) appendBeside(shapes []*shape.Shape) []*shape.Shape {
	mover, fixed := p.a, p.b
	if fixed.Pushable() {
		mover, fixed = fixed, mover
	}
	if fixed.Pushable() {
		return shapes
	}
	for _, n := range mover.Neighbours() {
		if !n.Swept.Overlaps(&mover.Swept) || !n.Swept.Overlaps(&fixed.Swept) {
			continue
		}
		other := n.Body
		if other != fixed && !other.Pushable() && !other.Trigger && other.page != nil && other.Move == fixed.Move && !mover.passesThrough(other) {
			shapes = append(shapes, &other.Shape)
		}
	}
	return shapes
}
