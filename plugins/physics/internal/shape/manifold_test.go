package shape

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func TestManifoldsMatchClosedForms(t *testing.T) {
	at := func(kind Kind, x, y float64, rotation geom.Quat) *Shape {
		return placed(kind, geom.Vec{X: x, Y: y}, geom.Splat(1), rotation)
	}
	// These turn 45 degrees about X and about Z, which puts an edge on top.
	var level geom.Quat
	aboutX, aboutZ := geom.Quat{V: geom.Vec{X: math.Sqrt2 - 1}, W: 1}, geom.Quat{V: geom.Vec{Z: math.Sqrt2 - 1}, W: 1}
	up, lying, across := geom.Vec{Y: 1}, geom.Quat{V: geom.Vec{Z: 1}, W: 1}, geom.Quat{V: geom.Vec{X: 1}, W: 1}
	capsule := func(x, y float64, rotation geom.Quat) *Shape {
		return placed(Capsule, geom.Vec{X: x, Y: y}, geom.Vec{X: 0.5, Y: 2}, rotation)
	}
	for name, c := range map[string]struct {
		a, b          *Shape
		fall, gap, at float64
		normal        geom.Vec
		points        int
	}{
		"spheres":          {a: at(Sphere, 0, 0, level), b: at(Sphere, 0.9, 1.2, level), gap: -0.5, normal: geom.Vec{X: 0.6, Y: 0.8}, points: 1},
		"box on sphere":    {a: at(Sphere, 0, 0, level), b: at(Box, 0.5, 1.9, level), gap: -0.1, normal: up, points: 1},
		"sphere on edge":   {a: at(Box, 0, 0, level), b: at(Sphere, 1.3, 1.4, level), gap: -0.5, normal: geom.Vec{X: 0.6, Y: 0.8}, points: 1},
		"face on face":     {a: at(Box, 0, 0, level), b: at(Box, 0.5, 1.9, level), gap: -0.1, normal: up, points: 4},
		"edge on face":     {a: at(Box, 0, 0, level), b: at(Box, 0, 2.4, aboutZ), gap: 1.4 - math.Sqrt2, normal: up, points: 2},
		"edge across edge": {a: at(Box, 0, 0, aboutX), b: at(Box, 0, 2.8, aboutZ), gap: 2.8 - 2*math.Sqrt2, normal: up, points: 1},
		"fast box":         {a: at(Box, 0, 0, level), b: at(Box, 0, 12, level), fall: 40, gap: 10, at: 0.25, normal: up, points: 4},
		"fast sphere":      {a: at(Box, 0, 0, level), b: at(Sphere, 0, 12, level), fall: 40, gap: 10, at: 0.25, normal: up, points: 1},
		"capsule stands":   {a: at(Box, 0, 0, level), b: capsule(0.3, 2.9, level), gap: -0.1, normal: up, points: 1},
		"capsule lies":     {a: at(Box, 0, 0, level), b: capsule(0.7, 1.4, lying), gap: -0.1, normal: up, points: 2},
		"capsule is sunk":  {a: at(Box, 0, 0, level), b: capsule(0, 0.8, lying), gap: -0.7, normal: up, points: 2},
		"capsules in line": {a: capsule(0, 0, lying), b: capsule(1, 0.9, lying), gap: -0.1, normal: up, points: 2},
		"capsules cross":   {a: capsule(0, 0, across), b: capsule(1, 0.9, lying), gap: -0.1, normal: up, points: 1},
		"fast capsule":     {a: at(Box, 0, 0, level), b: capsule(0, 13, level), fall: 40, gap: 10, at: 0.25, normal: up, points: 1},
		"capsule goes by":  {a: at(Box, 0, 0, level), b: capsule(1.6, 13, level), fall: 40},
		"box goes by":      {a: at(Box, 0, 0, level), b: at(Box, 2.1, 12, level), fall: 40},
		"sphere goes by":   {a: at(Sphere, 0, 0, level), b: at(Sphere, 2.1, 12, level), fall: 40},
	} {
		check := func(t *testing.T, collide func(*Manifold, *Shape, *Shape, *Approach) bool) {
			var m Manifold
			touch := collide(&m, c.a, c.b, &Approach{Move: geom.Vec{Y: -c.fall}, Margin: 0.02, Slop: 1e-6, Free: anywhere})
			if m.Count != c.points || touch != (c.points > 0) {
				t.Fatalf("got %v with %d points, want %d", touch, m.Count, c.points)
			}
			if touch {
				near(t, "the gap", m.Gap(), c.gap, 1e-6)
				near(t, "the time", m.At, c.at, 1e-6)
				near(t, "the error in the normal", m.Normal.Sub(c.normal).Len(), 0, 1e-6)
			}
		}
		t.Run(name, func(t *testing.T) { check(t, collideAny) })
		t.Run(name+" as pieces", func(t *testing.T) { check(t, collidePieces) })
	}
}

// Shapes that share a point have a contact, and moving B out along its normal leaves a plane between them.
func TestEveryPairOfKindsIsPushedApart(t *testing.T) {
	r, how := seeded(3), &Approach{Margin: 0.02, Slop: 1e-6, Free: anywhere}
	for pair := range Formed * Formed {
		for range 500 {
			a, b := r.shape(pair/Formed), r.shape(pair%Formed)
			toB := r.vec().Unit()
			fromA, _, _ := a.Cast(a.Centre.Along(toB, 9), toB.Neg())
			fromB, _, _ := b.Cast(b.Centre.Along(toB, -9), toB)
			b.Centre = a.Centre.Along(toB, 18-fromA-fromB-0.01)
			var m Manifold
			if !collideAny(&m, a, b, how) || m.Gap() >= 0 {
				t.Fatalf("kinds %d and %d overlap, and have %+v", a.Kind, b.Kind, m)
			}
			near(t, "the normal's length", m.Normal.Len(), 1, 1e-9)
			depth := a.Extent(m.Normal) + b.Extent(m.Normal.Neg())
			if depth < -m.Gap()-1e-6 || depth > a.Extent(toB)+b.Extent(toB.Neg())+1e-4 {
				t.Fatalf("kinds %d and %d: a depth of %v along the normal is not the least, or is less than a gap of %v", a.Kind, b.Kind, depth, m.Gap())
			}
			b.Centre = b.Centre.Along(m.Normal, depth+2*how.Margin)
			if collideAny(&m, a, b, how) && m.Gap() < 0 {
				t.Fatalf("kinds %d and %d are apart, and have %+v", a.Kind, b.Kind, m)
			}
		}
	}
}

// collideAny takes convex shapes of any kinds, each pair by the routine that a step would use.
func collideAny(m *Manifold, a, b *Shape, how *Approach) bool {
	if a.Basic() && b.Basic() {
		return m.Collide(a, b, how)
	}
	return collidePieces(m, a, b, how)
}

func collidePieces(m *Manifold, a, b *Shape, how *Approach) bool {
	*m = Manifold{}
	for _, p := range new(Scratch).Collide(a, b, how) {
		*m = p.Manifold
	}
	return m.Count > 0
}
