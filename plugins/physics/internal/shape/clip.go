package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A polygon is a face that is being clipped against another. X and Y run across the other, and Z
// is the gap. Each of four cuts adds at most one corner; the rest is room for rounding.
type polygon struct {
	count   int
	corners [12]geom.Vec
}

func (p *polygon) add(corner geom.Vec) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

// clip keeps, in to, the part of p that is at most limit along X. It turns that a quarter,
// so four cuts take the four sides and leave it as it lay.
func (p *polygon) clip(to *polygon, limit float64) {
	to.count = 0
	if p.count == 0 {
		return
	}
	from := p.corners[p.count-1]
	for _, corner := range p.corners[:p.count] {
		if (from.X <= limit) != (corner.X <= limit) {
			crossing := from.Along(corner.Sub(from), (limit-from.X)/(corner.X-from.X))
			to.add(geom.Vec{X: crossing.Y, Y: -limit, Z: crossing.Z})
		}
		from = corner
		if corner.X <= limit {
			to.add(geom.Vec{X: corner.Y, Y: -corner.X, Z: corner.Z})
		}
	}
}

// face makes the contact of A's face along an axis with the face of B that most opposes it.
func (m *Manifold) face(a, b *Shape, along int, far float64) {
	u, v := (along+1)%3, (along+2)%3
	frame, height := geom.Mat{a.axes[u], a.axes[v], m.Normal}, geom.Vec{Z: a.Half.At(along)}
	spans, facing := geom.Mat{frame.Local(b.axes[0]), frame.Local(b.axes[1]), frame.Local(b.axes[2])}, 0
	for i := range spans {
		if math.Abs(spans[i].Z) > math.Abs(spans[facing].Z) {
			facing = i
		}
	}
	middle := frame.Local(m.Apart).Sub(height).Along(spans[facing], -sign(spans[facing].Z)*b.Half.At(facing))
	s, t := spans[(facing+1)%3].Scale(b.Half.At((facing+1)%3)), spans[(facing+2)%3].Scale(b.Half.At((facing+2)%3))

	p := polygon{4, [12]geom.Vec{middle.Add(s).Add(t), middle.Sub(s).Add(t), middle.Sub(s).Sub(t), middle.Add(s).Sub(t)}}
	var half polygon
	for range 2 {
		p.clip(&half, a.Half.At(u))
		half.clip(&p, a.Half.At(v))
	}
	near := p.corners[:0]
	for _, corner := range p.corners[:p.count] {
		if corner.Z <= far {
			near = append(near, corner)
		}
	}
	for _, corner := range widest(near) {
		m.Points[m.Count] = Point{frame.Apply(corner.Add(height)), corner.Z}
		m.Count++
	}
}

// widest keeps four corners: the deepest, the one furthest from it, and those furthest
// to each side of the line between them.
func widest(corners []geom.Vec) []geom.Vec {
	if len(corners) <= len(Manifold{}.Points) {
		return corners
	}
	pick := func(place int, score func(geom.Vec) float64) {
		for i := place + 1; i < len(corners); i++ {
			if score(corners[i]) > score(corners[place]) {
				corners[place], corners[i] = corners[i], corners[place]
			}
		}
	}
	side := func(c geom.Vec) float64 { return corners[1].Sub(corners[0]).Cross(c.Sub(corners[0])).Z }
	pick(0, func(c geom.Vec) float64 { return -c.Z })
	pick(1, func(c geom.Vec) float64 { return c.Sub(corners[0]).Len() })
	pick(2, side)
	pick(3, func(c geom.Vec) float64 { return -side(c) })
	return corners[:4]
}
