package solver

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A row is one direction in which two bodies are constrained.
type row struct {
	// The levers turn each body's spin into speed along the row, and the yields turn an
	// impulse along it into spin.
	leverA, leverB, yieldA, yieldB geom.Vec
	// give is the speed that a unit impulse makes, and mass its inverse.
	give, mass      float64
	target, impulse float64
	// closing is the speed before any impulse.
	closing float64
}

// A patch is a contact, ready to be solved. Friction acts at its middle, as two slides
// and a twist: three rows in all, instead of two for each point.
type patch struct {
	a, b   *Body
	points []row
	normal geom.Vec
	// give is the part of a point's that is not from turning.
	give             float64
	friction, radius float64
	tangents         [2]geom.Vec
	// rubs has the slides and the twist, or nothing if there is no friction.
	rubs    []row
	contact *Contact
}

func (r *row) speed(along geom.Vec, a, b *Motion) float64 {
	return along.Dot(b.Linear.Sub(a.Linear)) + r.leverB.Dot(b.Angular) - r.leverA.Dot(a.Angular)
}

func (p *patch) set(r *row, leverA, leverB geom.Vec, give float64) {
	r.leverA, r.leverB = leverA, leverB
	r.yieldA, r.yieldB = p.a.InverseInertia.Apply(leverA), p.b.InverseInertia.Apply(leverB)
	r.give = give + leverA.Dot(r.yieldA) + leverB.Dot(r.yieldB)
	r.mass, r.impulse = 0, 0
	// A direction that is all but locked would take an impulse without bound.
	if r.give > float64(1e-9*p.a.InverseMass.Add(p.b.InverseMass).Dot(geom.Splat(1))) {
		r.mass = 1 / r.give
	}
}

func (p *patch) giveAlong(direction geom.Vec) float64 {
	return direction.Dot(direction.Mul(p.a.InverseMass.Add(p.b.InverseMass)))
}

func (s *Solver) prepare(contacts []*Contact, dt float64) {
	const rubs = 3
	count := 0
	for _, c := range contacts {
		count += c.Count + rubs
	}
	s.patches, s.rows = slices.Grow(s.patches[:0], len(contacts))[:len(contacts)], slices.Grow(s.rows[:0], count)[:count]
	rows := s.rows
	for i, c := range contacts {
		p := &s.patches[i]
		p.a, p.b, p.normal, p.friction, p.contact = c.A, c.B, c.Normal, c.Friction, c
		p.give = p.giveAlong(p.normal)
		p.points, p.rubs, rows = rows[:c.Count], nil, rows[c.Count:]
		// A contact that bears a load ignores the hairline gaps that a sway opens. Chasing them
		// would feed the sway.
		hairline := 0.0
		if c.Load[0] > 0 {
			hairline = float64(c.Slop / 4)
		}
		for k := range p.points {
			r, point := &p.points[k], &c.Points[k]
			p.set(r, point.Arm.Cross(p.normal), point.Arm.Sub(c.Apart).Cross(p.normal), p.give)
			r.target, r.closing = -max(point.Gap-hairline, 0)/dt, -r.speed(p.normal, &p.a.Velocity, &p.b.Velocity)
		}
		if p.friction > 0 {
			p.rubs, rows = rows[:rubs], rows[rubs:]
			p.prepareFriction()
		}
	}
}

func (p *patch) prepareFriction() {
	c := p.contact
	middle, bearing, count := c.bearing()
	p.radius = 0
	for _, i := range bearing[:count] {
		p.radius += c.Points[i].Arm.Sub(middle).Len() / float64(count)
	}
	p.radius = max(p.radius, 4*c.Slop) // Even a sphere touches over a small patch, or it would spin for ever.
	p.tangents[0], p.tangents[1] = p.normal.Basis()
	for k, t := range &p.tangents {
		p.set(&p.rubs[k], middle.Cross(t), middle.Sub(c.Apart).Cross(t), p.giveAlong(t))
	}
	// With one mass for both slides, friction ends exactly opposite to the sliding.
	if p.rubs[1].give > p.rubs[0].give {
		p.rubs[0].mass = p.rubs[1].mass
	}
	p.set(&p.rubs[2], p.normal, p.normal, 0)
}

const forwards, backwards = 1, -1

// press relaxes the points, and returns the sum of the changes in their speeds.
func (p *patch) press(a, b *Motion, step int) (change float64) {
	speed, total := p.normal.Dot(b.Linear.Sub(a.Linear)), 0.0
	spinA, spinB := a.Angular, b.Angular
	i := 0
	if step == backwards {
		i = len(p.points) - 1
	}
	for ; uint(i) < uint(len(p.points)); i += step {
		r := &p.points[i]
		push := max(float64((r.target-speed-(r.leverB.Dot(spinB)-r.leverA.Dot(spinA)))*r.mass), -r.impulse)
		r.impulse += push
		speed, total, change = speed+float64(push*p.give), total+push, change+math.Abs(push*r.give)
		spinA, spinB = spinA.Along(r.yieldA, -push), spinB.Along(r.yieldB, push)
	}
	a.Angular, b.Angular = spinA, spinB
	p.shove(a, b, p.normal.Scale(total))
	return change
}

func (p *patch) shove(a, b *Motion, impulse geom.Vec) {
	a.Linear, b.Linear = a.Linear.Sub(impulse.Mul(p.a.InverseMass)), b.Linear.Add(impulse.Mul(p.b.InverseMass))
}

// rub relaxes the friction, within what the points now bear.
func (p *patch) rub() (change float64) {
	if p.rubs == nil {
		return 0
	}
	bears := 0.0
	for i := range p.points {
		bears += p.points[i].impulse
	}
	limit, a, b := p.friction*bears, &p.a.Velocity, &p.b.Velocity
	u, v, twist := &p.rubs[0], &p.rubs[1], &p.rubs[2]
	x, y := u.impulse-float64(u.speed(p.tangents[0], a, b)*u.mass), v.impulse-float64(v.speed(p.tangents[1], a, b)*u.mass)
	if square := float64(x*x) + float64(y*y); square > limit*limit {
		scale := limit / math.Sqrt(square)
		x, y = float64(x*scale), float64(y*scale)
	}
	most := float64(limit * p.radius)
	z := max(-most, min(twist.impulse-float64(p.normal.Dot(b.Angular.Sub(a.Angular))*twist.mass), most))
	return p.addFriction(x-u.impulse, y-v.impulse, z-twist.impulse)
}

func (p *patch) addFriction(x, y, z float64) (change float64) {
	a, b := &p.a.Velocity, &p.b.Velocity
	u, v, twist := &p.rubs[0], &p.rubs[1], &p.rubs[2]
	u.impulse, v.impulse, twist.impulse = u.impulse+x, v.impulse+y, twist.impulse+z
	a.Angular = a.Angular.Sub(u.yieldA.Scale(x).Along(v.yieldA, y).Along(twist.yieldA, z))
	b.Angular = b.Angular.Add(u.yieldB.Scale(x).Along(v.yieldB, y).Along(twist.yieldB, z))
	p.shove(a, b, p.tangents[0].Scale(x).Along(p.tangents[1], y))
	return math.Abs(x*u.give) + math.Abs(y*v.give) + math.Abs(z*twist.give)
}
