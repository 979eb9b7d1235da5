package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// Turn returns the rotation about a vector by its length.
func Turn(by geom.Vec) geom.Quat {
	square := by.Dot(by)
	if square < 1e-2 { // The series are then better than float32.
		sinc := 0.5 - float64(square*(1.0/48-float64(square*(1.0/3840))))
		return geom.Quat{V: by.Scale(sinc), W: 1 - float64(square*(1.0/8-float64(square*(1.0/384))))}
	}
	angle := math.Sqrt(square)
	return geom.Quat{V: by.Scale(portable.Sin(angle/2) / angle), W: portable.Cos(angle / 2)}
}

// rotationVector is the inverse of Turn, the shorter way round.
func rotationVector(q geom.Quat) geom.Vec {
	if q.W < 0 {
		q = geom.Quat{V: q.V.Neg(), W: -q.W}
	}
	sin := q.V.Len()
	if sin < 0.05*q.W {
		square := float64(sin*sin) / float64(q.W*q.W)
		return q.V.Scale(2 / q.W * (1 - float64(square*(1.0/3-float64(square*(1.0/5-square/7))))))
	}
	return q.V.Scale(2 * portable.Atan2(sin, q.W) / sin)
}

// twistOf returns how far a rotation turns about X, from -π to π.
func twistOf(q geom.Quat) float64 {
	return rotationVector(geom.Quat{V: geom.Vec{X: q.V.X}, W: q.W}.Unit()).X
}

// Inverse returns the opposite of a rotation.
func Inverse(q geom.Quat) geom.Quat { return geom.Quat{V: q.V.Neg(), W: q.W} }

// Rotate returns a vector turned by a unit quaternion.
func Rotate(q geom.Quat, v geom.Vec) geom.Vec {
	twice := q.V.Cross(v).Scale(2)
	return v.Along(twice, q.W).Add(q.V.Cross(twice))
}

// FrameAlong returns a rotation that takes X to a unit axis. For one in the plane of X and another axis,
// it turns about the third.
func FrameAlong(axis geom.Vec) geom.Quat {
	if axis.X < -1+1e-12 {
		return geom.Quat{V: geom.Vec{Z: 1}}
	}
	return geom.Quat{V: geom.Vec{X: 1}.Cross(axis), W: 1 + axis.X}.Unit()
}
