// Package shape finds where spheres and oriented boxes touch, or will within a step.
//
// A contact is a plane between two shapes, with a gap at each of a few points. A solver
// that keeps every gap from closing past zero keeps the shapes apart, however fast
// they move. The plane is taken where they meet and not where they start, so that a
// shape which only passes by is not stopped.
package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Shape is a sphere or a box in the world.
type Shape struct {
	Centre geom.Vec
	// Half is a box's half extents. A sphere has its radius on every axis.
	Half geom.Vec
	// Axes is a box's rotation, and nil for a sphere.
	Axes *geom.Mat
}

// Round reports whether the shape is a sphere.
func (s *Shape) Round() bool { return s.Axes == nil }

// Radius returns the distance of the furthest point from the centre.
func (s *Shape) Radius() float64 {
	if s.Round() {
		return s.Half.X
	}
	return s.Half.Len()
}

// Extent returns how far the shape reaches in a unit direction, from the world's origin.
func (s *Shape) Extent(along geom.Vec) float64 {
	if s.Round() {
		return s.Centre.Dot(along) + s.Half.X
	}
	return s.Centre.Dot(along) + s.Axes.Local(along).Abs().Dot(s.Half)
}

// Bounds returns the least that hold the shape.
func (s *Shape) Bounds() geom.Bounds {
	if s.Round() {
		return geom.Around(s.Centre, s.Half)
	}
	spans := geom.Mat{s.Axes[0].Abs(), s.Axes[1].Abs(), s.Axes[2].Abs()}
	return geom.Around(s.Centre, spans.Apply(s.Half))
}

// Distance returns how far a point is outside the shape, and the direction in which that
// grows. For a point inside it is negative, and is the shortest way out along the axes
// of the world that are set in free. The direction is zero at a sphere's centre.
func (s *Shape) Distance(p, free geom.Vec) (distance float64, outward geom.Vec) {
	p = p.Sub(s.Centre)
	if s.Round() {
		return p.Len() - s.Half.X, p.Unit()
	}
	p = s.Axes.Local(p)
	if beyond := p.Sub(p.Max(s.Half.Neg()).Min(s.Half)); beyond.Dot(beyond) > 0 {
		return beyond.Len(), s.Axes.Apply(beyond.Unit())
	}
	best := math.Inf(-1)
	for _, i := range faceOrder {
		depth := math.Abs(p.At(i)) - s.Half.At(i)
		if score := escape(depth, s.Axes[i], free); score > best {
			best, distance, outward = score, depth, s.Axes[i].Scale(sign(p.At(i)))
		}
	}
	return distance, outward
}

// faceOrder breaks ties, so that coincident boxes end side by side and not in a tower.
var faceOrder = [...]int{0, 2, 1}

// escape rates a way out of an overlap: the less movement along the free axes, the higher.
func escape(gap float64, along, free geom.Vec) float64 {
	const leastFreedom = 1e-6
	if free == geom.Splat(1) {
		return gap
	}
	freedom := max(along.Mul(free).Len(), leastFreedom)
	return (gap - leastFreedom) / freedom
}

// sign does not tell negative zero from zero, which nothing in the simulation may.
func sign(v float64) float64 {
	if v < 0 {
		return -1
	}
	return 1
}

// Cast returns how far a ray with a unit direction goes before it enters the shape,
// and the normal there. A ray that starts inside does not hit.
func (s *Shape) Cast(origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool) {
	origin = origin.Sub(s.Centre)
	if s.Round() {
		along := -origin.Dot(dir)
		nearest := origin.Along(dir, along)
		chord := float64(s.Half.X*s.Half.X) - nearest.Dot(nearest)
		if chord < 0 {
			return 0, normal, false
		}
		distance = along - math.Sqrt(chord)
		return distance, origin.Along(dir, distance).Unit(), distance >= 0
	}
	box, local := geom.Around(geom.Vec{}, s.Half), s.Axes.Local(dir)
	distance, axis, ok := box.Entry(s.Axes.Local(origin), local, math.Inf(1))
	if !ok || axis < 0 {
		return 0, normal, false
	}
	return distance, s.Axes[axis].Scale(-sign(local.At(axis))), true
}
