// Package shape is the geometry of convex bodies, and the narrow phase: where two of them touch,
// or will within a step.
//
// Contacts are speculative. A Manifold is a plane between two shapes, with a gap at each of a few
// points. A solver that keeps every gap from closing past zero keeps the shapes apart, however
// fast they move. The plane is taken where they meet and not where they start, so that a
// shape which only passes by is not stopped.
//
// # Adding a shape
//
//  1. Write a file with a type that implements geometry, as box.go does.
//  2. In kind.go, add a Kind and its entry in geometries.
//  3. Write a collider for the shape against itself and against each other kind, in either order,
//     and list them in colliders. A sphere needs none, since it uses the other's distance.
//  4. Add its name to the values of JoltBody.Shape, at the index of its Kind. They are in
//     framework/internal/load/builtin.toml, and docs/physics.md lists them.
//
// The tests here try every Kind and every pair, and those of physics every value of the field.
package shape

import (
	"github.com/tnxrun/tnx/systems/geom"
)

// A Shape is a convex solid, placed in the world. Call Set before anything else.
type Shape struct {
	Centre geom.Vec
	// Half is the half extents of the least box that holds the shape, along its own axes.
	Half geom.Vec
	// axes is the rotation. It is kept apart so that a sphere, which needs none, stays small.
	axes *geom.Mat
	Kind Kind
}

// Set gives the shape a kind and a size. Unless it is a sphere, Orient must follow.
func (s *Shape) Set(kind Kind, extents geom.Vec) {
	s.Kind, s.Half = kind, geometries[kind].half(extents)
	if kind != Sphere && s.axes == nil {
		s.axes = new(geom.Mat)
	}
}

// Orient sets the rotation of any shape but a sphere, from a unit quaternion.
func (s *Shape) Orient(rotation geom.Quat) { *s.axes = rotation.Axes() }

// Radius returns the distance of the furthest point from the centre.
func (s *Shape) Radius() float64 { return geometries[s.Kind].radius(s) }

// Extent returns how far the shape reaches in a unit direction, from the world's origin.
func (s *Shape) Extent(along geom.Vec) float64 {
	return s.Centre.Dot(along) + geometries[s.Kind].extent(s, along)
}

// Bounds returns the least that hold the shape.
func (s *Shape) Bounds() geom.Bounds {
	if s.Kind == Sphere { // Only a shortcut.
		return geom.Around(s.Centre, s.Half)
	}
	g := geometries[s.Kind]
	return geom.Around(s.Centre, geom.Vec{X: g.extent(s, geom.Vec{X: 1}), Y: g.extent(s, geom.Vec{Y: 1}), Z: g.extent(s, geom.Vec{Z: 1})})
}

// Distance returns how far a point is outside the shape, and the direction in which that
// grows. For a point inside it is negative, and is the shortest way out along the axes
// of the world that are set in free. The direction is zero at a sphere's centre.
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
