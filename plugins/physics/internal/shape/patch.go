package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// MaxPatches is the most that two shapes have. The least urgent are left out.
const MaxPatches = 16

// Alike is the cosine, of about a degree and a half, above which two normals count as one.
const Alike = 0.9997

// A Patch is one of the planes along which two shapes touch. Convex shapes have at most one.
type Patch struct {
	Manifold
	// Material is that of the pieces, where their Form gives them one. OneWay is set if either shape's is.
	Material
	// Sides has A's and then B's.
	Sides [2]Side
}

// A Side is the pieces of one shape that make a Patch.
type Side struct {
	Bounds geom.Bounds
	// Plane is how far the nearest of them reaches towards the other shape, along the normal.
	Plane float64
	// Parts has a bit for each part of a compound, and is 1 for any other shape.
	Parts uint64
}

// A touch is the contact of two pieces.
type touch struct {
	a, b *piece
	meeting
	// points has places in world space, and gaps at the start of the step.
	points []Point
	// least is the least of the points' gaps.
	least float64
	// ghost is set if it is with a seam, and doubtful if its piece is behind the plane of another touch.
	ghost, doubtful bool
}

func byUrgency(t, u touch) int { return cmp.Compare(t.least, u.least) }

// Collide returns the patches along which any two shapes can touch in a step, the nearest first.
// Two shapes that are both only surfaces have none.
func (s *Scratch) Collide(a, b *Shape, how *Approach) []Patch {
	// Only the seams of the first are mended. Of two compounds, the smaller slides on the larger.
	ca, cb := a.concavity(), b.concavity()
	inOrder := ca > cb || ca == cb && (ca == Convex || a.Radius() >= b.Radius())
	if len(how.Beside) > 0 {
		inOrder = !how.BesideB
	}
	if inOrder {
		return s.collide(a, b, how)
	}
	reversed := *how
	reversed.Move = how.Move.Neg()
	patches := s.collide(b, a, &reversed)
	for i := range patches {
		p := &patches[i]
		p.flip()
		p.Sides[0], p.Sides[1] = p.Sides[1], p.Sides[0]
	}
	return patches
}

// collide takes each piece of B against those of A that are near its path.
func (s *Scratch) collide(a, b *Shape, how *Approach) []Patch {
	s.restart()
	s.patches, s.touches, s.points = s.patches[:0], s.touches[:0], s.points[:0]
	if b.concavity() == Surface {
		return nil
	}
	var near Region
	if !b.Convex() {
		own, other := b.Bounds(), a.Bounds().Sweep(how.Move.Neg()).Grow(how.Margin)
		near.Bounds = geom.Bounds{Lo: own.Lo.Max(other.Lo), Hi: own.Hi.Min(other.Hi)}
		if !own.Overlaps(&other) {
			return nil
		}
	}
	movers := s.gather(b, near)
	for i := range movers {
		mover, first := &movers[i], len(s.touches)
		path := Region{mover.bounds.Sweep(how.Move).Grow(how.Margin + flush), how.Mask}
		pieces := s.gather(a, path)
		for k := range pieces {
			if p := &pieces[k]; p.bounds.Overlaps(&path.Bounds) && (!p.buried() || p.unearth(mover.middle())) {
				s.touch(p, mover, how)
			}
		}
		if a.concavity() != Convex || len(how.Beside) > 0 {
			s.touches = s.touches[:first+len(s.smooth(s.touches[first:], mover, how))]
		}
	}
	slices.SortStableFunc(s.touches, byUrgency)
	for rest := s.touches; len(rest) > 0 && len(s.patches) < MaxPatches; {
		rest = s.merge(rest, a, b, how)
	}
	return s.patches
}

// unearth gives a buried piece a way out, upwards, if it holds a point. So a body that is deep in
// the ground rises to the surface.
func (p *piece) unearth(point geom.Vec) bool {
	if !p.holds(point) {
		return false
	}
	top, _ := p.facing(geom.Vec{Y: 1})
	p.inner &^= 1 << top
	return true
}

// touch adds the contact of two pieces, if they can have one.
func (s *Scratch) touch(a, b *piece, how *Approach) {
	m := meet(a, b, how)
	if min(m.gap, m.endGap(how.Move)) > how.Margin {
		return
	}
	rate := m.normal.Dot(how.Move)
	if a.OneWay != (geom.Vec{}) || b.OneWay != (geom.Vec{}) {
		// What is on its way out, or is too far through to have come from the solid side, goes on.
		if how.SkipOneWay || !a.stops(m.normal) || !b.stops(m.normal.Neg()) || rate > float64(how.Slop/4) || m.gap < -how.Foothold {
			return
		}
	}
	first, closed := len(s.points), float64(rate*m.at)
	s.contactPoints(a, b, &m, how.Move.Scale(m.at), how.Margin-min(rate-closed, 0))
	s.touches = append(s.touches, touch{a: a, b: b, meeting: m})
	s.touches[len(s.touches)-1].take(s.points[first:], closed)
}

// take gives the touch points, and puts their gaps back to the start of the step.
func (t *touch) take(points []Point, closed float64) {
	t.points, t.least = points, math.Inf(1)
	for i := range points {
		points[i].Gap -= closed
		t.least = min(t.least, points[i].Gap)
	}
}

// merge makes one patch of the first touch and of those that face the same way, and returns the rest.
func (s *Scratch) merge(touches []touch, a, b *Shape, how *Approach) (rest []touch) {
	// A round shape's points on planes that are alike differ by this part of its radius.
	const spread = 0.03
	lead := touches[0]
	p := Patch{Material: lead.a.Material, Sides: [2]Side{
		{Bounds: lead.a.bounds, Plane: lead.a.extent(lead.normal)}, {Bounds: lead.b.bounds, Plane: lead.b.extent(lead.normal.Neg())},
	}}
	p.Normal, p.At, p.Apart = lead.normal, lead.at, b.Centre.Sub(a.Centre).Along(how.Move, lead.at)
	if p.OneWay == (geom.Vec{}) {
		p.OneWay = lead.b.OneWay
	}
	// Points that are met at different times keep their places on the smaller shape, which a contact turns most.
	onB := a.concavity() == Surface || b.Radius() <= a.Radius()
	s.merged, rest = s.merged[:0], touches[:0]
	for _, t := range touches {
		if t.normal.Dot(lead.normal) < Alike || t.a.Material != lead.a.Material {
			rest = append(rest, t)
			continue
		}
		origin := a.Centre
		if onB {
			origin = origin.Along(how.Move, t.at-lead.at)
		}
		for _, point := range t.points {
			s.merged = append(s.merged, Point{point.Arm.Sub(origin), point.Gap})
		}
		for i, of := range [...]*piece{t.a, t.b} {
			side := &p.Sides[i]
			side.Bounds, side.Parts = side.Bounds.Union(&of.bounds), side.Parts|of.part
		}
	}
	if onB && len(lead.b.corners) == 1 && p.Sides[1].Parts == lead.b.part {
		s.merged = s.merged[:1] // A sphere has one point on a plane.
	}
	p.keep(s.merged, how.Slop, flush+float64(spread*lead.b.radius))
	if p.Count > 0 {
		s.patches = append(s.patches, p)
	}
	return rest
}
