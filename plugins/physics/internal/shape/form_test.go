package shape

import (
	"math"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func formed(f Form, origin geom.Vec, rotation geom.Quat) *Shape {
	s := &Shape{}
	s.SetForm(f, f.Outline().Concavity != Surface)
	s.Orient(rotation.Unit())
	s.MoveOrigin(origin)
	return s
}

func (r random) rotation() geom.Quat { return geom.Quat{V: r.vec(), W: r.NormFloat64()}.Unit() }

func mustHull(t *testing.T, points []geom.Vec) Part {
	t.Helper()
	hull, ok := Hull(points)
	if !ok {
		t.Fatalf("%v have no hull", points)
	}
	return hull
}

// cloud returns points as models have them: scattered, on a lattice with many in each plane, or on a drum.
func (r random) cloud(sort int) (points []geom.Vec) {
	axes := r.rotation().Axes()
	for i := range 8 + r.IntN(50) {
		p := r.vec().Scale(0.4)
		switch sort % 3 {
		case 1:
			p = geom.Vec{X: float64(r.IntN(3)), Y: float64(r.IntN(3)), Z: float64(r.IntN(3))}.Scale(0.5)
		case 2:
			p = geom.Vec{X: math.Cos(float64(i / 2)), Y: float64(i % 2), Z: math.Sin(float64(i / 2))}
		}
		p = axes.Apply(p)
		points = append(points, geom.Vec{X: float64(float32(p.X)), Y: float64(float32(p.Y)), Z: float64(float32(p.Z))})
	}
	return points
}

func TestAHullHoldsItsPointsAndNoMore(t *testing.T) {
	r := seeded(4)
	for i := range 300 {
		points := r.cloud(i)
		hull := mustHull(t, points).piece
		for face, loop := range hull.faces {
			if len(loop) < 3 {
				t.Fatalf("cloud %d has a face of %d corners", i, len(loop))
			}
			near(t, "the furthest point's height over a face", hull.clearance(face, &piece{corners: hull.corners[loop[1]:][:1]}, geom.Vec{}), 0, 5e-5)
			_, reach := (&piece{corners: points}).support(hull.normals[face])
			near(t, "the points' reach past a face", reach-hull.normals[face].Dot(hull.corners[loop[0]]), 0, 5e-5)
		}
	}
	var ball []geom.Vec
	for range 5000 {
		ball = append(ball, r.vec().Unit())
	}
	round := mustHull(t, ball)
	near(t, "the corners of a ball", float64(len(round.piece.corners)), MaxHullCorners, 0)
	near(t, "its radius by volume", math.Cbrt(round.bulk.volume*3/4/math.Pi), 0.97, 0.01)
	for _, flat := range [][]geom.Vec{nil, make([]geom.Vec, 9), {{}, {X: 1}, {X: 2}, {X: 3}}, {{}, {X: 1, Z: 0.1}, {Y: 1}, {X: 1, Y: 1, Z: 0.1}}} {
		if _, ok := Hull(flat); ok {
			t.Errorf("%v have a hull", flat)
		}
	}
}

// A box is the same solid as a hull of its corners and as two halves, wherever its origin is.
func TestFormsOfABoxAgreeWithIt(t *testing.T) {
	r, how := seeded(5), &Approach{Margin: 0.02, Slop: 1e-6, Free: anywhere}
	for range 300 {
		half, at, turn, placing := geom.Vec{X: 0.9, Y: 0.3, Z: 0.5}, r.vec(), r.rotation(), r.rotation()
		axes, inner := placing.Axes(), turn.Axes()
		box := placed(Box, axes.Apply(at), half, turn.Then(placing))
		hull := mustHull(t, Primitive(Box, half).Placed(at, turn).piece.corners)
		near(t, "the hull's faces and edges", float64(len(hull.piece.faces)+len(hull.piece.edges)), 18, 0)
		left := Primitive(Box, half.Mul(geom.Vec{X: 0.25, Y: 1, Z: 1})).Placed(at.Along(inner[0], -0.675), turn)
		right := Primitive(Box, half.Mul(geom.Vec{X: 0.75, Y: 1, Z: 1})).Placed(at.Along(inner[0], 0.225), turn)
		other := r.shape(Kind(r.IntN(3)))
		toward := r.vec().Unit()
		other.Centre = box.Centre.Along(toward, -4)
		want, _ := new(Scratch).Cast(box, &Cast{Shape: other, Dir: toward, Limit: 9})
		for _, parts := range [][]Part{{hull}, {left, right}} {
			s := formed(NewSolid(parts), geom.Vec{}, placing)
			near(t, "the error in the centre of mass", s.Centre.Sub(box.Centre).Len(), 0, 1e-9)
			for _, free := range []geom.Vec{anywhere, {Z: 1}} {
				got, want, v := s.InverseInertia(2, free), box.InverseInertia(2, free), r.vec()
				near(t, "the error in the inertia", got.Apply(v).Sub(want.Apply(v)).Len(), 0, 1e-8)
			}
			hit, _ := new(Scratch).Cast(s, &Cast{Shape: other, Dir: toward, Limit: math.Inf(1)})
			near(t, "a cast's distance", hit.Distance, want.Distance, 2*flush)
			sunk := *other
			sunk.Centre = other.Centre.Along(toward, want.Distance).Along(want.Normal, -0.003)
			var m Manifold
			collideAny(&m, box, &sunk, how)
			patches := new(Scratch).Collide(s, &sunk, how)
			if len(patches) == 0 {
				t.Fatalf("%d parts do not touch kind %d", len(parts), other.Kind)
			}
			near(t, "the depth", patches[0].Gap(), m.Gap(), 2*flush)
		}
	}
}

func TestHullsArePushedApartByTheShortestWay(t *testing.T) {
	r, how := seeded(6), &Approach{Margin: 0.02, Slop: 1e-6, Free: anywhere}
	for i := range 200 {
		a := formed(NewSolid([]Part{mustHull(t, r.cloud(i))}), geom.Vec{}, r.rotation())
		b := formed(NewSolid([]Part{mustHull(t, r.cloud(i/3))}), geom.Vec{}, r.rotation())
		b.Centre = a.Centre.Along(r.vec().Unit(), (a.Core()+b.Core())*r.Float64())
		var m Manifold
		if !collidePieces(&m, a, b, how) || m.Gap() >= 0 {
			t.Fatalf("pair %d overlaps, and has %+v", i, m)
		}
		depth := func(n geom.Vec) float64 { return a.Extent(n) + b.Extent(n.Neg()) }
		for k := range 200 {
			if n := m.Normal.Along(r.vec(), 2/float64(k+1)).Unit(); depth(n) < depth(m.Normal)-1e-4 {
				t.Fatalf("pair %d is %v deep along %v, and %v along its normal %v", i, depth(n), n, depth(m.Normal), m.Normal)
			}
		}
	}
}

// A mesh and a height field of one surface, turned any way, answer as a search of every triangle does.
func TestSurfacesAgreeWithEveryTriangle(t *testing.T) {
	const side = 13
	r, heights := seeded(7), make([]float32, side*side)
	for i := range heights {
		heights[i] = r.Float32()
	}
	field := NewHeightField(heights, side, geom.Vec{X: 12, Y: 1.5, Z: 9})
	var positions []geom.Vec
	var triangles [][3]int32
	for i := range int32(side * side) {
		positions = append(positions, field.corner(int(i%side), int(i/side)))
		if i%side < side-1 && i/side < side-1 {
			triangles = append(triangles, [3]int32{i, i + side, i + 1}, [3]int32{i + 1, i + side, i + side + 1})
		}
	}
	mesh, s := NewMesh(positions, slices.Clone(triangles)), new(Scratch)
	for i := range 150 {
		turn, origin := r.rotation(), r.vec()
		axes, whole := turn.Axes(), formed(mesh, origin, turn)
		from := origin.Add(axes.Apply(geom.Vec{X: r.NormFloat64(), Y: 4, Z: r.NormFloat64()}))
		// Some go straight through a corner that six triangles share.
		c := Cast{Origin: from, Dir: origin.Add(axes.Apply(positions[side*6+3+i%7].Along(r.vec(), float64(i%2)/2))).Sub(from).Unit(), Limit: math.Inf(1)}
		if kind := Kind(r.IntN(5)); kind < Formed {
			c.Shape = r.shape(kind)
			c.Shape.Centre = from
		}
		first, closest := math.Inf(1), math.Inf(1)
		for _, triangle := range triangles {
			one := formed(NewMesh(positions, [][3]int32{triangle}), origin, turn)
			if hit, ok := s.Cast(one, &c); ok {
				first = min(first, hit.Distance)
			}
			distance, _ := s.Within(one, from, math.Inf(1), 0, false)
			closest = min(closest, distance)
		}
		for _, target := range []*Shape{whole, formed(field, origin, turn)} {
			hit, _ := s.Cast(target, &c)
			near(t, "a cast's distance", hit.Distance, first, 1e-5)
			distance, _ := s.Within(target, from, math.Inf(1), 0, false)
			near(t, "a point's distance", distance, closest, 1e-9)
		}
	}
}
