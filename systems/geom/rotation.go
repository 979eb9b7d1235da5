package geom

import "math"

// A Quat is a quaternion, with vector part V. One of length 1 is a rotation, and Quat{W: 1} is none.
type Quat struct {
	V Vec
	W float64
}

// Unit returns q with length 1. With no length, it is no rotation.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.V.Dot(q.V) + float64(q.W*q.W))
	if length == 0 {
		return Quat{W: 1}
	}
	return Quat{q.V.Scale(1 / length), q.W / length}
}

// Then returns the rotation by q and then by r.
func (q Quat) Then(r Quat) Quat {
	return Quat{r.V.Cross(q.V).Along(q.V, r.W).Along(r.V, q.W), float64(r.W*q.W) - r.V.Dot(q.V)}
}

// Axes returns where a unit quaternion takes X, Y and Z.
func (q Quat) Axes() Mat {
	twice := q.V.Add(q.V)
	square, w := q.V.Mul(twice), twice.Scale(q.W)
	xy, yz, zx := float64(q.V.X*twice.Y), float64(q.V.Y*twice.Z), float64(q.V.Z*twice.X)
	return Mat{
		{1 - square.Y - square.Z, xy + w.Z, zx - w.Y},
		{xy - w.Z, 1 - square.X - square.Z, yz + w.X},
		{zx + w.Y, yz - w.X, 1 - square.X - square.Y},
	}
}

// A Mat is a 3×3 matrix, by columns.
type Mat [3]Vec

// Apply returns m × v. For a rotation, that is from local axes to the world's.
func (m *Mat) Apply(v Vec) Vec { return m[0].Scale(v.X).Along(m[1], v.Y).Along(m[2], v.Z) }

// Local applies the transpose. For a rotation, that is from the world's axes to local ones.
func (m *Mat) Local(v Vec) Vec { return Vec{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }
