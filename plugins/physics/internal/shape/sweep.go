package shape

import (
	"github.com/tnxrun/tnx/systems/geom"
)

// A SweepResult is where a straight path first comes within reach of a shape, or else comes nearest.
type SweepResult struct {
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
func (s *Shape) Sweep(from, move, free geom.Vec, reach, far float64) SweepResult {
	const mostSteps, tolerance = 16, 1e-7
	at := func(t float64) (p SweepResult) {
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
