package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

var anywhere = geom.Splat(1)

type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func (r random) vec() geom.Vec {
	return geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func (r random) shape(kind Kind) *Shape {
	extents := geom.Vec{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}.Add(geom.Splat(0.3))
	return placed(kind, r.vec(), extents, geom.Quat{V: r.vec(), W: r.NormFloat64()})
}

func placed(kind Kind, centre, extents geom.Vec, rotation geom.Quat) *Shape {
	s := &Shape{Centre: centre}
	s.Set(kind, extents)
	if kind != Sphere {
		s.Orient(rotation.Unit())
	}
	return s
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %.9g, want %.9g", what, got, want)
	}
}

// A ray's hit is on the surface, and the plane there supports the shape.
func TestEveryKindAgreesWithItself(t *testing.T) {
	r := seeded(1)
	for kind := range Formed {
		for range 500 {
			s := r.shape(kind)
			origin := s.Centre.Along(r.vec().Unit(), 9)
			dir := s.Centre.Along(r.vec().Unit(), 0.25).Sub(origin).Unit()
			distance, normal, hit := s.Cast(origin, dir)
			_, _, behind := s.Cast(origin, dir.Neg())
			_, _, inside := s.Cast(s.Centre, dir)
			if !hit || behind || inside {
				t.Fatalf("kind %d: hit from outside %v, backwards %v, from inside %v", kind, hit, behind, inside)
			}
			point := origin.Along(dir, distance)
			gap, outward := s.Distance(point.Along(normal, 0.5), anywhere)
			near(t, "the distance off the surface", gap, 0.5, 1e-6)
			near(t, "outward along the normal", outward.Dot(normal), 1, 1e-6)
			near(t, "the extent along the normal", s.Extent(normal), point.Dot(normal), 1e-6)
			bounds, spot := s.Bounds().Grow(1e-6), geom.Around(point, geom.Vec{})
			if !bounds.Contains(&spot) || point.Sub(s.Centre).Len() > s.Radius()+1e-6 {
				t.Fatalf("kind %d: %v is outside the bounds or the radius", kind, point)
			}
			near(t, "the top of the bounds", s.Bounds().Hi.Y, s.Extent(geom.Vec{Y: 1}), 1e-9)
		}
	}
}

// The solid that Distance describes is weighed on a grid of points.
func TestInertiaIsThatOfTheSolid(t *testing.T) {
	const mass, cells = 3, 48
	r := seeded(2)
	for kind := range Formed {
		s := r.shape(kind)
		var tensor geom.Mat
		count := 0.0
		for i := range cells * cells * cells {
			cell := geom.Vec{X: float64(i % cells), Y: float64(i / cells % cells), Z: float64(i / cells / cells)}
			p := cell.Sub(geom.Splat((cells - 1) / 2.0)).Scale(2 * s.Radius() / cells)
			if d, _ := s.Distance(s.Centre.Add(p), anywhere); d < 0 {
				count++
				for axis := range tensor {
					tensor[axis] = tensor[axis].Add(p.Cross(geom.Axis(axis).Cross(p)))
				}
			}
		}
		inverse := s.InverseInertia(mass, anywhere)
		for axis, column := range tensor {
			free, momentum := geom.Axis(axis), column.Scale(mass/count)
			near(t, "the error in a free turn", inverse.Apply(momentum).Sub(free).Len(), 0, 0.03)
			hinged := s.InverseInertia(mass, free)
			near(t, "the error in a turn about one axis", hinged.Apply(momentum).Sub(free).Len(), 0, 0.03)
		}
		if locked := s.InverseInertia(mass, geom.Vec{}); locked != (geom.Mat{}) {
			t.Errorf("kind %d turns with no free axis: %v", kind, locked)
		}
	}
}
