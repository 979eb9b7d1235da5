package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A capsule is all that is within Half.X of a segment along its Y axis. Half.Y is half its whole height.
type capsule struct{}

func (*capsule) dimensions() int { return 2 }

func (*capsule) half(extents geom.Vec) geom.Vec {
	return geom.Vec{X: extents.X, Y: max(extents.X, extents.Y), Z: extents.X}
}

func (*capsule) radius(s *Shape) float64 { return s.Half.Y }

// stem returns half the length of a capsule's segment.
func (s *Shape) stem() float64 { return s.Half.Y - s.Half.X }

func (*capsule) extent(s *Shape, along geom.Vec) float64 {
	return float64(math.Abs(s.axes[1].Dot(along))*s.stem()) + s.Half.X
}

func (*capsule) distance(s *Shape, p, _ geom.Vec) (float64, geom.Vec) {
	p = p.Along(s.axes[1], -max(-s.stem(), min(p.Dot(s.axes[1]), s.stem())))
	return p.Len() - s.Half.X, p.Unit()
}

// cast finds where the ray enters the endless cylinder. If that is past an end, only the ball there can be hit.
func (*capsule) cast(s *Shape, origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool) {
	axis := s.axes[1]
	height, climb := origin.Dot(axis), dir.Dot(axis)
	from, across := origin.Along(axis, -height), dir.Along(axis, -climb)
	if speed := across.Len(); speed > 1e-9 && from.Len() >= s.Half.X {
		distance, normal, hit = (*sphere).cast(nil, s, from, across.Unit())
		distance /= speed
		height += float64(climb * distance)
		if !hit || math.Abs(height) <= s.stem() {
			return distance, normal, hit
		}
	}
	distance, normal, hit = (*sphere).cast(nil, s, origin.Along(axis, -sign(height)*s.stem()), dir)
	return distance, normal, hit && math.Abs(height) >= s.stem()
}

func (*capsule) inverseInertia(s *Shape, mass float64, free geom.Vec) geom.Mat {
	return s.invertMoments(capsuleMoments(s.Half.X, s.stem()).Scale(mass), free)
}

// capsuleMoments returns those of a unit of mass: a cylinder, and half a ball on each end.
func capsuleMoments(r, stem float64) geom.Vec {
	tube := stem / (stem + float64(r*(2.0/3)))
	rr, ss := float64(r*r), float64(stem*stem)
	along := float64(rr * (float64(tube*0.5) + float64((1-tube)*0.4)))
	across := float64(tube*(float64(rr*0.25)+ss/3)) + float64((1-tube)*(float64(rr*0.4)+ss+float64(0.75*stem*r)))
	return geom.Vec{X: across, Y: along, Z: across}
}

func (*capsule) core(to *Scratch, s *Shape) {
	if s.stem() == 0 {
		to.addRound(s.Half.X, s.Centre)
		return
	}
	to.addRound(s.Half.X, s.Centre.Along(s.axes[1], -s.stem()), s.Centre.Along(s.axes[1], s.stem()))
}
