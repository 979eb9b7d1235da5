// Package shape is the geometry of bodies, and the narrow phase: where two of them touch,
// or will within a step.
//
// Contacts are speculative. A Manifold is a plane between two shapes, with a gap at each of a few
// points. A solver that keeps every gap from closing past zero keeps the shapes apart, however
// fast they move. The plane is taken where they meet and not where they start, so that a
// shape which only passes by is not stopped.
//
// Boxes and spheres have routines of their own for each other. Every other pair is taken apart into
// pieces, each a convex core with a radius, and goes through one routine:
//
//	gjk.go, overlap.go  the distance between two cores, or else the shortest way out
//	meet.go             where along a move they first touch
//	points.go           the points of that contact, by clipping one face to the other
//	seam.go             mends the contacts at edges that are inside a surface
//	patch.go            joins the contacts that face one way into a Manifold
//	cast.go             rays and shape casts, by the same meeting
//
// A Form gives a shape's pieces: a Solid of hulls and other parts, a Mesh, a HeightField, or the prisms of terrain.
//
// # Adding a shape
//
// A shape that JoltBody's extents describe implements geometry, as capsule.go does, and has a Kind
// at the index of its name in JoltBody.Shape. Any other implements Form. Neither needs code for a pair.
package shape

import (
	"github.com/tnxrun/tnx/systems/geom"
)

// A Shape is a solid or a surface, placed in the world. Call Set or SetForm before anything else.
type Shape struct {
	// Centre is what it turns about.
	Centre geom.Vec
	// Half is the half extents of the least box that holds the shape, along its own axes.
	Half geom.Vec
	// axes is the rotation. It is kept apart so that a sphere, which needs none, stays small.
	axes *geom.Mat
	// details is nil for most.
	details *details
	Kind    Kind
}

// Set gives the shape a kind and a size. Unless it is a sphere, Orient must follow.
func (s *Shape) Set(kind Kind, extents geom.Vec) {
	s.Kind, s.Half, s.details = kind, geometries[kind].half(extents), nil
	if kind != Sphere && s.axes == nil {
		s.axes = new(geom.Mat)
	}
}

// Orient sets the rotation of any shape but a sphere, from a unit quaternion.
func (s *Shape) Orient(rotation geom.Quat) { *s.axes = rotation.Axes() }

// Radius returns the distance of the furthest point from the centre.
func (s *Shape) Radius() float64 {
	if s.Kind == Formed {
		return s.details.Radius
	}
	return geometries[s.Kind].radius(s)
}

// Extent returns how far the shape reaches in a unit direction, from the world's origin.
// It is only for a Convex one.
func (s *Shape) Extent(along geom.Vec) float64 {
	if s.Kind == Formed {
		return s.details.form.(*Solid).extent(s, along)
	}
	return s.Centre.Dot(along) + geometries[s.Kind].extent(s, along)
}

// Bounds returns bounds that hold the shape: the least, unless it is Formed.
func (s *Shape) Bounds() geom.Bounds {
	if s.Kind == Sphere { // Only a shortcut.
		return geom.Around(s.Centre, s.Half)
	}
	if s.Kind == Formed {
		return s.details.form.Bounds(s)
	}
	g := geometries[s.Kind]
	return geom.Around(s.Centre, geom.Vec{X: g.extent(s, geom.Vec{X: 1}), Y: g.extent(s, geom.Vec{Y: 1}), Z: g.extent(s, geom.Vec{Z: 1})})
}

// Distance returns how far a point is outside the shape, and the direction in which that
// grows. For a point inside it is negative, and is the shortest way out along the axes
// of the world that are set in free. The direction is zero at a sphere's centre.
// Like Cast and Sweep, it is not for a Formed shape.
func (s *Shape) Distance(p, free geom.Vec) (distance float64, outward geom.Vec) {
	return geometries[s.Kind].distance(s, p.Sub(s.Centre), free)
}

// Cast returns how far a ray with a unit direction goes before it enters the shape,
// and the normal there. A ray that starts inside does not hit.
func (s *Shape) Cast(origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool) {
	return geometries[s.Kind].cast(s, origin.Sub(s.Centre), dir)
}

// InverseInertia returns the inverse inertia tensor of a uniform solid, in the world's axes.
// free has 1 on each axis about which it can turn: all, one or none.
func (s *Shape) InverseInertia(mass float64, free geom.Vec) geom.Mat {
	if s.Kind == Formed {
		return s.invertTensor(&s.details.Inertia, mass, free)
	}
	return geometries[s.Kind].inverseInertia(s, mass, free)
}

// invertMoments is InverseInertia, given the moments about the shape's own axes.
func (s *Shape) invertMoments(moments, free geom.Vec) geom.Mat {
	m := s.axes
	switch free {
	case geom.Vec{}:
		return geom.Mat{}
	case geom.Splat(1):
		scaled := geom.Mat{m[0].Scale(1 / moments.X), m[1].Scale(1 / moments.Y), m[2].Scale(1 / moments.Z)}
		return geom.Mat{
			scaled.Apply(geom.Vec{X: m[0].X, Y: m[1].X, Z: m[2].X}),
			scaled.Apply(geom.Vec{X: m[0].Y, Y: m[1].Y, Z: m[2].Y}),
			scaled.Apply(geom.Vec{X: m[0].Z, Y: m[1].Z, Z: m[2].Z}),
		}
	}
	local := m.Local(free)
	return diagonal(free.Scale(1 / local.Dot(local.Mul(moments))))
}

func diagonal(v geom.Vec) geom.Mat { return geom.Mat{{X: v.X}, {Y: v.Y}, {Z: v.Z}} }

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
