package shape

import (
	"math/rand/v2"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Pass is the point of a straight path that matters to a shape.
type Pass struct {
	// At is the part of the path before it, from 0 to 1.
	At       float64
	Distance float64
	Outward  geom.Vec
}

// Sweep follows a point until it is within reach of the shape, or else as near as it
// comes. It may stop sooner if the point cannot come within far.
//
// Distance from a convex shape is convex along a line, so Newton's method never steps
// over a hit.
func (s *Shape) Sweep(from, move, free geom.Vec, reach, far float64) Pass {
	const mostSteps, tolerance = 16, 1e-7
	at := func(t float64) (p Pass) {
		p.At = t
		p.Distance, p.Outward = s.Distance(from.Along(move, t), free)
		return p
	}
	p := at(0)
	for range mostSteps {
		closing := -p.Outward.Dot(move)
		if p.Distance <= reach+tolerance || closing <= 0 || p.At == 1 || p.Distance-float64(closing*(1-p.At)) > far {
			break
		}
		next := at(min(p.At+(p.Distance-reach)/closing, 1))
		if next.Outward.Dot(move) > 0 && next.Distance > reach+tolerance {
			for range mostSteps { // It has gone by: the nearest point is between the two.
				if middle := at(float64((p.At + next.At) / 2)); middle.Outward.Dot(move) > 0 {
					next = middle
				} else {
					p = middle
				}
			}
			break
		}
		p = next
	}
	return p
}

// sphere collides any shape with a sphere that moves against it.
func (m *Manifold) sphere(a, ball *Shape, move geom.Vec, how *Approach) {
	radius, path := ball.Half.X, move
	if move.Dot(move) <= float64(how.Slop*how.Slop) {
		path = geom.Vec{}
	}
	// A graze within the slop is no hit, or a ball would trip on the seams of a floor.
	p := a.Sweep(ball.Centre, path, how.Free, radius-how.Slop, radius+how.Margin)
	if p.Distance < radius && p.Outward.Mul(how.Free) == (geom.Vec{}) && a.Round() {
		p.Outward = anyDirection(how)
	}
	closing := -p.Outward.Dot(move)
	gap := p.Distance - radius + float64(closing*p.At)
	if gap-max(closing, 0) > how.Margin {
		return
	}
	m.At, m.Normal, m.Apart, m.Count = p.At, p.Outward, ball.Centre.Along(path, p.At).Sub(a.Centre), 1
	m.Points[0] = Point{m.Apart.Along(p.Outward, -radius), gap}
}

func anyDirection(how *Approach) geom.Vec {
	var r rand.PCG
	r.Seed(how.Seed, 0)
	part := func() float64 { return float64(int32(r.Uint64())) + 0.5 }
	return geom.Vec{X: part(), Y: part(), Z: part()}.Mul(how.Free).Unit()
}
