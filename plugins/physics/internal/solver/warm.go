package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A WarmStart is a contact's impulses, kept as the next step's first guess: the impulse along the
// normal, its centre (3 numbers), the friction (3), and the twist.
//
// It is not kept point by point, because the points of two boxes with flush edges come and go with
// every tremor. It is spread afresh over whatever points the next step has.
type WarmStart [8]float32

// deepest returns the points that are about as deep as the deepest, and their middle.
func (c *Contact) deepest() (middle geom.Vec, points [4]int, count int) {
	limit := max(c.Gap(), 0) + c.Slop
	for i := range c.Count {
		if c.Points[i].Gap <= limit {
			middle, points[count] = middle.Add(c.Points[i].Arm), i
			count++
		}
	}
	return middle.Scale(1 / float64(count)), points, count
}

// totalImpulse returns the sum of the points' impulses, and its centre.
func (p *constraint) totalImpulse() (total float64, centre geom.Vec) {
	for i := range p.points {
		total, centre = total+p.points[i].impulse, centre.Along(p.contact.Points[i].Arm, p.points[i].impulse)
	}
	if total == 0 {
		centre, _, _ = p.contact.deepest()
		return 0, centre
	}
	return total, centre.Scale(1 / total)
}

func (p *constraint) warmStart() WarmStart {
	total, centre := p.totalImpulse()
	var friction geom.Vec
	var twist float64
	if p.frictionRows != nil {
		friction, twist = p.tangents[0].Scale(p.frictionRows[0].impulse).Along(p.tangents[1], p.frictionRows[1].impulse), p.frictionRows[2].impulse
	}
	return packWarmStart(total, centre, friction, twist)
}

func packWarmStart(total float64, centre, friction geom.Vec, twist float64) (l WarmStart) {
	if !(total > 0) {
		return l
	}
	for i, v := range [...]float64{total, centre.X, centre.Y, centre.Z, friction.X, friction.Y, friction.Z, twist} {
		if !(math.Abs(v) < math.MaxFloat32) {
			return WarmStart{}
		}
		l[i] = float32(v) + 0
	}
	return l
}

func (l *WarmStart) vec(at int) geom.Vec {
	return geom.Vec{X: float64(l[at]), Y: float64(l[at+1]), Z: float64(l[at+2])}
}

// applyWarmStart applies the last step's impulses.
func (p *constraint) applyWarmStart() {
	l := &p.contact.WarmStart
	if l[0] == 0 {
		return
	}
	a, b := &p.a.Velocity, &p.b.Velocity
	shares := p.contact.spread(l.vec(1))
	for i := range p.points {
		r := &p.points[i]
		r.impulse = float64(shares[i] * float64(l[0]))
		a.Angular, b.Angular = a.Angular.Along(r.responseA, -r.impulse), b.Angular.Along(r.responseB, r.impulse)
	}
	p.applyLinear(a, b, p.normal.Scale(float64(l[0])))
	if p.frictionRows != nil {
		p.addFriction(l.vec(4).Dot(p.tangents[0]), l.vec(4).Dot(p.tangents[1]), float64(l[7]))
	}
}

// spread returns a share for each point, as even as can be with a given centre.
func (c *Contact) spread(centre geom.Vec) (shares [4]float64) {
	middle, deepest, count := c.deepest()
	if count == 1 {
		shares[deepest[0]] = 1
		return shares
	}
	s, t := tangents(c.Normal)
	across := geom.Mat{s, t}
	var offsets [4]geom.Vec
	var xx, xy, yy float64
	for _, i := range deepest[:count] {
		o := across.Local(c.Points[i].Arm.Sub(middle))
		offsets[i], xx, xy, yy = o, xx+float64(o.X*o.X), xy+float64(o.X*o.Y), yy+float64(o.Y*o.Y)
	}
	// The shares are a plane over the points. The ridge lets those lie in a line.
	ridge := float64(1e-6*(xx+yy)) + 1e-18
	xx, yy = xx+ridge, yy+ridge
	o := across.Local(centre.Sub(middle))
	slope := geom.Vec{X: yy, Y: -xy}.Scale(o.X).Along(geom.Vec{X: -xy, Y: xx}, o.Y).Scale(1 / (float64(xx*yy) - float64(xy*xy)))
	sum := 0.0
	for _, i := range deepest[:count] {
		shares[i] = max(1/float64(count)+slope.Dot(offsets[i]), 0)
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= max(sum, 1)
	}
	return shares
}
