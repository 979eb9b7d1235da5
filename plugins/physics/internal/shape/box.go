package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A box is all of Half.
type box struct{}

func (*box) dimensions() int                         { return 3 }
func (*box) half(extents geom.Vec) geom.Vec          { return extents }
func (*box) radius(s *Shape) float64                 { return s.Half.Len() }
func (*box) extent(s *Shape, along geom.Vec) float64 { return s.axes.Local(along).Abs().Dot(s.Half) }

// faceOrder breaks ties, so that coincident boxes end side by side and not in a tower.
var faceOrder = [...]int{0, 2, 1}

func (*box) distance(s *Shape, p, free geom.Vec) (distance float64, outward geom.Vec) {
	p = s.axes.Local(p)
	if beyond := p.Sub(p.Max(s.Half.Neg()).Min(s.Half)); beyond.Dot(beyond) > 0 {
		return beyond.Len(), s.axes.Apply(beyond.Unit())
	}
	best := math.Inf(-1)
	for _, i := range faceOrder {
		depth := math.Abs(p.At(i)) - s.Half.At(i)
		if score := escape(depth, s.axes[i], free); score > best {
			best, distance, outward = score, depth, s.axes[i].Scale(sign(p.At(i)))
		}
	}
	return distance, outward
}

func (*box) cast(s *Shape, origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool) {
	bounds, local := geom.Around(geom.Vec{}, s.Half), s.axes.Local(dir)
	distance, axis, ok := bounds.Entry(s.axes.Local(origin), local, math.Inf(1))
	if !ok || axis < 0 {
		return 0, normal, false
	}
	return distance, s.axes[axis].Scale(-sign(local.At(axis))), true
}

func (*box) inverseInertia(s *Shape, mass float64, free geom.Vec) geom.Mat {
	square := s.Half.Mul(s.Half)
	return s.invertMoments(geom.Vec{X: square.Y + square.Z, Y: square.X + square.Z, Z: square.X + square.Y}.Scale(mass/3), free)
}

func (*box) core(to *Scratch, s *Shape) {
	p := to.add(boxTopology, 8)
	for i := range p.corners {
		p.corners[i] = s.Centre.Add(s.axes.Apply(s.Half.Mul(geom.Vec{X: float64(i&1*2 - 1), Y: float64(i&2 - 1), Z: float64(i&4/2 - 1)})))
	}
	for i, axis := range faceOrder {
		p.normals[2*i], p.normals[2*i+1] = s.axes[axis], s.axes[axis].Neg()
	}
	p.bounds = boundsOf(p.corners)
}
