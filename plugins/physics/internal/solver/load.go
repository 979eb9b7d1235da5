package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Load is what a contact bore in a step: the impulse along the normal, where its centre
// was, the friction, and the twist.
//
// It names no points. Those of two boxes come and go with every tremor when their edges
// are flush, and a load that is spread afresh over them is never lost.
type Load [8]float32

// bearing returns the points that are about as deep as the deepest, and their middle.
func (c *Contact) bearing() (middle geom.Vec, points [4]int, count int) {
	limit := max(c.Gap(), 0) + c.Slop
	for i := range c.Count {
		if c.Points[i].Gap <= limit {
			middle, points[count] = middle.Add(c.Points[i].Arm), i
			count++
		}
	}
	return middle.Scale(1 / float64(count)), points, count
}

// pressure returns the sum of the points' impulses, and its centre.
func (p *patch) pressure() (total float64, centre geom.Vec) {
	for i := range p.points {
		total, centre = total+p.points[i].impulse, centre.Along(p.contact.Points[i].Arm, p.points[i].impulse)
	}
	if total == 0 {
		centre, _, _ = p.contact.bearing()
		return 0, centre
	}
	return total, centre.Scale(1 / total)
}

func (p *patch) load() (l Load) {
	total, centre := p.pressure()
	if !(total > 0) {
		return l
	}
	var friction geom.Vec
	var twist float64
	if p.rubs != nil {
		friction, twist = p.tangents[0].Scale(p.rubs[0].impulse).Along(p.tangents[1], p.rubs[1].impulse), p.rubs[2].impulse
	}
	for i, v := range [...]float64{total, centre.X, centre.Y, centre.Z, friction.X, friction.Y, friction.Z, twist} {
		if !(math.Abs(v) < math.MaxFloat32) {
			return Load{}
		}
		l[i] = float32(v) + 0
	}
	return l
}

func (l *Load) vec(at int) geom.Vec {
	return geom.Vec{X: float64(l[at]), Y: float64(l[at+1]), Z: float64(l[at+2])}
}

// warm applies the last step's load.
func (p *patch) warm() {
	l := &p.contact.Load
	if l[0] == 0 {
		return
	}
	a, b := &p.a.Velocity, &p.b.Velocity
	shares := p.contact.spread(l.vec(1))
	for i := range p.points {
		r := &p.points[i]
		r.impulse = float64(shares[i] * float64(l[0]))
		a.Angular, b.Angular = a.Angular.Along(r.yieldA, -r.impulse), b.Angular.Along(r.yieldB, r.impulse)
	}
	p.shove(a, b, p.normal.Scale(float64(l[0])))
	if p.rubs != nil {
		p.addFriction(l.vec(4).Dot(p.tangents[0]), l.vec(4).Dot(p.tangents[1]), float64(l[7]))
	}
}

// spread returns a share for each point, as even as can be with a given centre.
func (c *Contact) spread(centre geom.Vec) (shares [4]float64) {
	middle, bearing, count := c.bearing()
	if count == 1 {
		shares[bearing[0]] = 1
		return shares
	}
	s, t := c.Normal.Basis()
	across := geom.Mat{s, t}
	var offsets [4]geom.Vec
	var xx, xy, yy float64
	for _, i := range bearing[:count] {
		o := across.Local(c.Points[i].Arm.Sub(middle))
		offsets[i], xx, xy, yy = o, xx+float64(o.X*o.X), xy+float64(o.X*o.Y), yy+float64(o.Y*o.Y)
	}
	// The shares are a plane over the points. The ridge lets those lie in a line.
	ridge := float64(1e-6*(xx+yy)) + 1e-18
	xx, yy = xx+ridge, yy+ridge
	o := across.Local(centre.Sub(middle))
	slope := geom.Vec{X: yy, Y: -xy}.Scale(o.X).Along(geom.Vec{X: -xy, Y: xx}, o.Y).Scale(1 / (float64(xx*yy) - float64(xy*xy)))
	sum := 0.0
	for _, i := range bearing[:count] {
		shares[i] = max(1/float64(count)+slope.Dot(offsets[i]), 0)
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= max(sum, 1)
	}
	return shares
}
