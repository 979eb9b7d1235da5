package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A wayOut searches the axes along which two pieces whose cores overlap could be parted.
type wayOut struct {
	free  geom.Vec
	score float64
	best  meeting
}

// try takes an axis if it beats the best by a bias, so that a contact does not flicker between near equals.
func (w *wayOut) try(normal geom.Vec, gap, bias float64) (taken bool) {
	score := escape(gap-bias, normal, w.free)
	if score > w.score {
		w.score, w.best = score, meeting{normal: normal, gap: gap}
		return true
	}
	return false
}

// part returns the shortest way out for B, by the separating axis test.
func part(a, b *piece, how *Approach) meeting {
	w, bias := wayOut{free: how.Free, score: math.Inf(-1)}, max(how.Slop, 1e-6)
	halfway := a.halves(b, how)
	for face, normal := range a.normals {
		if a.outer(face) && (face == 0 || !halfway) {
			w.try(normal, a.clearance(face, b, geom.Vec{}), 0)
		}
	}
	// The cores overlap, so no axis has a gap above this, and a search that is near it is over.
	most := -a.radius - b.radius
	for face, normal := range b.normals {
		if w.score < most-float64(bias/8) {
			w.try(normal.Neg(), b.clearance(face, a, geom.Vec{}), float64(bias/8))
		}
	}
	if len(a.faces) == 0 && len(b.faces) == 0 {
		w.sideways(a, b, how)
	}
	if w.score < most-bias {
		w.edges(a, b, bias)
	}
	if !w.best.exact {
		deepest, _ := b.support(w.best.normal.Neg())
		w.best.point = b.corners[deepest].Along(w.best.normal, -b.radius-w.best.gap)
	}
	return w.best
}

// halves reports whether a flat piece cuts another through its middle, as a floor does one that is
// spawned at its height. The way out is then by the front, whatever the last digits say.
func (p *piece) halves(other *piece, how *Approach) bool {
	if !p.flat {
		return false
	}
	const slops = 4
	back, near := p.clearance(1, other, geom.Vec{}), float64(slops*how.Slop)
	return back < -near && math.Abs(p.clearance(0, other, geom.Vec{})-back) <= near
}

// sideways tries a direction across each segment, for cores that have no faces to offer one.
func (w *wayOut) sideways(a, b *piece, how *Approach) {
	for _, p := range [...]*piece{a, b} {
		normal, along := anyDirection(how), p.corners[len(p.corners)-1].Sub(p.corners[0]).Mul(how.Free).Unit()
		normal = normal.Along(along, -normal.Dot(along)).Unit()
		for _, n := range [...]geom.Vec{normal, normal.Neg()} {
			w.try(n, -a.extent(n)-b.extent(n.Neg()), 0)
		}
	}
}

// edges tries the direction across each pair of edges that face each other along it.
func (w *wayOut) edges(a, b *piece, bias float64) {
	for _, e := range a.edges {
		from := a.corners[e.from]
		u, left, right := a.corners[e.to].Sub(from), a.corners[e.wings[0]].Sub(from), a.corners[e.wings[1]].Sub(from)
		// A wing is on the side of u × v that these give when multiplied by v.
		left, right = left.Cross(u), right.Cross(u)
		for _, f := range b.edges {
			other := b.corners[f.from]
			v := b.corners[f.to].Sub(other)
			l, r := left.Dot(v), right.Dot(v)
			if l*r < 0 {
				continue
			}
			across := u.Cross(v)
			p, q := -across.Dot(b.corners[f.wings[0]].Sub(other)), -across.Dot(b.corners[f.wings[1]].Sub(other))
			square := across.Dot(across)
			lowest, highest := min(l, r, p, q), max(l, r, p, q)
			if lowest < 0 && highest > 0 || square <= 1e-12*u.Dot(u)*v.Dot(v) {
				continue
			}
			normal := across.Scale(-sign(lowest) / math.Sqrt(square))
			// The pieces' extents are used, not the edges', so that rounding cannot offer a false way out.
			between := other.Sub(from)
			if escape(normal.Dot(between)-a.radius-b.radius-bias, normal, w.free) > w.score && w.try(normal, -a.extent(normal)-b.extent(normal.Neg()), bias) {
				share := max(0, min(between.Cross(v).Dot(across)/square, 1))
				w.best.point, w.best.exact = from.Along(u, share).Along(normal, a.radius), true
			}
		}
	}
}
