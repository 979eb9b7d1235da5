package shape

import "github.com/tnxrun/tnx/systems/geom"

// A bulk is the integrals over a solid of 1, of x and of x xᵀ. Those of several solids add up.
type bulk struct {
	volume float64
	first  geom.Vec
	second geom.Mat
}

func (b bulk) plus(c bulk) bulk {
	return bulk{b.volume + c.volume, b.first.Add(c.first), geom.Mat{b.second[0].Add(c.second[0]), b.second[1].Add(c.second[1]), b.second[2].Add(c.second[2])}}
}

// withOuter returns m + u vᵀ.
func withOuter(m geom.Mat, u, v geom.Vec) geom.Mat {
	return geom.Mat{m[0].Along(u, v.X), m[1].Along(u, v.Y), m[2].Along(u, v.Z)}
}

// Rotated returns a tensor in the axes that a rotation takes its own to.
func Rotated(tensor, by *geom.Mat) (m geom.Mat) {
	for i := range m {
		m[i] = by.Apply(tensor.Apply(by.Local(geom.Axis(i))))
	}
	return m
}

// placed returns the bulk of the solid once it is turned and then moved.
func (b bulk) placed(at geom.Vec, axes *geom.Mat) bulk {
	first := axes.Apply(b.first)
	moved := first.Along(at, b.volume)
	return bulk{b.volume, moved, withOuter(withOuter(Rotated(&b.second, axes), at, first), moved, at)}
}

// centredBulk is that of a solid about the origin, with some moments of inertia for a unit of mass.
func centredBulk(volume float64, moments geom.Vec) bulk {
	return bulk{volume: volume, second: diagonal(geom.Splat(float64((moments.X + moments.Y + moments.Z) / 2)).Sub(moments).Scale(volume))}
}

// polyhedronMass sums the tetrahedra from the first corner to each triangle.
func polyhedronMass(corners []geom.Vec, triangles [][]uint8) (sum bulk) {
	for _, t := range triangles {
		a, b, c := corners[t[0]].Sub(corners[0]), corners[t[1]].Sub(corners[0]), corners[t[2]].Sub(corners[0])
		volume, total := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
		var second geom.Mat
		for _, v := range [...]geom.Vec{a, b, c, total} {
			second = withOuter(second, v.Scale(volume/20), v)
		}
		sum = sum.plus(bulk{volume, total.Scale(volume / 4), second})
	}
	return sum.placed(corners[0], &identity)
}

var identity = diagonal(geom.Splat(1))

// centre returns the centre of mass.
func (b bulk) centre() geom.Vec { return b.first.Scale(1 / b.volume) }

// inertia returns the tensor of a unit of mass about the centre.
func (b bulk) inertia() (m geom.Mat) {
	spread := withOuter(b.second, b.first.Neg(), b.centre())
	trace := spread[0].X + spread[1].Y + spread[2].Z
	for i := range m {
		m[i] = geom.Axis(i).Scale(trace).Sub(spread[i]).Scale(1 / b.volume)
	}
	return m
}

// invertTensor is InverseInertia, given the tensor of a unit of mass in the shape's own axes.
func (s *Shape) invertTensor(tensor *geom.Mat, mass float64, free geom.Vec) geom.Mat {
	m := Rotated(tensor, s.axes)
	switch free {
	case geom.Vec{}:
		return geom.Mat{}
	case geom.Splat(1):
		scale := 1 / (mass * m[0].Dot(m[1].Cross(m[2])))
		return geom.Mat{m[1].Cross(m[2]).Scale(scale), m[2].Cross(m[0]).Scale(scale), m[0].Cross(m[1]).Scale(scale)}
	}
	return diagonal(free.Scale(1 / (mass * free.Dot(m.Apply(free)))))
}
