// Package geom is vectors, rotations and bounding boxes in float64, for code whose results are
// part of the simulation.
//
// It gives the same bits on every CPU. Some CPUs fuse a multiplication with an addition and round
// only once, so each product here is converted, as in a + float64(b*c), which forbids that.
package geom

import "math"

// A Vec is a point or a direction. It is a struct so that it lives in registers.
type Vec struct{ X, Y, Z float64 }

// Splat returns the vector with s on every axis.
func Splat(s float64) Vec { return Vec{s, s, s} }

// Axis returns the unit vector along X, Y or Z, for 0, 1 or 2.
func Axis(i int) Vec { return [...]Vec{{X: 1}, {Y: 1}, {Z: 1}}[i] }

// At returns X, Y or Z, for 0, 1 or 2.
func (v Vec) At(i int) float64 { return [...]float64{v.X, v.Y, v.Z}[i] }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y, -v.Z} }

// Scale returns v × s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// Along returns v + w × s.
func (v Vec) Along(w Vec, s float64) Vec {
	return Vec{v.X + float64(w.X*s), v.Y + float64(w.Y*s), v.Z + float64(w.Z*s)}
}

// Mul multiplies axis by axis.
func (v Vec) Mul(w Vec) Vec { return Vec{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v with length 1, or the zero vector if it has no length.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return Vec{v.X / length, v.Y / length, v.Z / length}
	}
	return Vec{}
}

// Abs drops the sign of each axis.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Min returns the lesser on each axis.
func (v Vec) Min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater on each axis.
func (v Vec) Max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }
