package shape

import (
	"math"
	"math/rand/v2"

	"github.com/tnxrun/tnx/systems/geom"
)

// A sphere has its radius on every axis of Half.
type sphere struct{}

func (*sphere) dimensions() int                     { return 1 }
func (*sphere) half(extents geom.Vec) geom.Vec      { return geom.Splat(extents.X) }
func (*sphere) radius(s *Shape) float64             { return s.Half.X }
func (*sphere) extent(s *Shape, _ geom.Vec) float64 { return s.Half.X }

func (*sphere) distance(s *Shape, p, _ geom.Vec) (float64, geom.Vec) {
	return p.Len() - s.Half.X, p.Unit()
}

func (*sphere) cast(s *Shape, origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool) {
	along := -origin.Dot(dir)
	nearest := origin.Along(dir, along)
	chord := float64(s.Half.X*s.Half.X) - nearest.Dot(nearest)
	if chord < 0 {
		return 0, normal, false
	}
	distance = along - math.Sqrt(chord)
	return distance, origin.Along(dir, distance).Unit(), distance >= 0
}

func (*sphere) inverseInertia(s *Shape, mass float64, free geom.Vec) geom.Mat {
	return diagonal(free.Scale(2.5 / (mass * float64(s.Half.X*s.Half.X))))
}

func (*sphere) core(to *Scratch, s *Shape) { to.addRound(s.Half.X, s.Centre) }

// collideSphere collides a box or a sphere with a sphere that moves against it.
func (m *Manifold) collideSphere(a, ball *Shape, move geom.Vec, how *Approach) {
	radius, path := ball.Half.X, move
	if move.Dot(move) <= float64(how.Slop*how.Slop) {
		path = geom.Vec{}
	}
	// A graze within the slop is no hit, or a ball would trip on the seams of a floor.
	p := a.Sweep(ball.Centre, path, how.Free, radius-how.Slop, radius+how.Margin)
	if p.Distance < radius && p.Outward.Mul(how.Free) == (geom.Vec{}) && a.Kind == Sphere {
		p.Outward = anyDirection(how)
	}
	closing := -p.Outward.Dot(move)
	gap := p.Distance - radius + float64(closing*p.At)
	if gap-max(closing, 0) > how.Margin {
		return
	}
	m.At, m.Normal, m.Apart, m.Count = p.At, p.Outward, ball.Centre.Along(path, p.At).Sub(a.Centre), 1
	m.Points[0] = Point{m.Apart.Along(p.Outward, -radius), gap}
}

func anyDirection(how *Approach) geom.Vec {
	var r rand.PCG
	r.Seed(how.Seed, 0)
	part := func() float64 { return float64(int32(r.Uint64())) + 0.5 }
	return geom.Vec{X: part(), Y: part(), Z: part()}.Mul(how.Free).Unit()
}
