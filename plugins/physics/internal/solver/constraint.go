package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A row is one direction in which two bodies are constrained.
type row struct {
	// The Jacobians turn each body's spin into speed along the row, and the responses turn an
	// impulse along it into spin.
	jacobianA, jacobianB, responseA, responseB geom.Vec
	// inverseMass is the speed that a unit impulse makes, and mass its inverse.
	inverseMass, mass float64
	target, impulse   float64
	// closing is the speed before any impulse.
	closing float64
}

// A constraint is a contact, ready to be solved. Friction acts at its middle, as two slides
// and a twist: three rows in all, instead of two for each point.
type constraint struct {
	a, b   *Body
	points []row
	normal geom.Vec
	// inverseMass is the linear part of each point's.
	inverseMass      float64
	friction, radius float64
	tangents         [2]geom.Vec
	// frictionRows has the slides and the twist, or nothing if there is no friction.
	frictionRows []row
	contact      *Contact
}

func (r *row) speed(along geom.Vec, a, b *Motion) float64 {
	return along.Dot(b.Linear.Sub(a.Linear)) + r.jacobianB.Dot(b.Angular) - r.jacobianA.Dot(a.Angular)
}

func (p *constraint) set(r *row, jacobianA, jacobianB geom.Vec, inverseMass float64) {
	r.jacobianA, r.jacobianB = jacobianA, jacobianB
	r.responseA, r.responseB = p.a.InverseInertia.Apply(jacobianA), p.b.InverseInertia.Apply(jacobianB)
	r.inverseMass = inverseMass + jacobianA.Dot(r.responseA) + jacobianB.Dot(r.responseB)
	// A direction that is all but locked would take an impulse without bound.
	least := float64(1e-9 * p.a.InverseMass.Add(p.b.InverseMass).Dot(geom.Splat(1)))
	r.mass, r.impulse = massOf(r.inverseMass, least), 0
}

func (p *constraint) inverseMassAlong(direction geom.Vec) float64 {
	return direction.Dot(direction.Mul(p.a.InverseMass.Add(p.b.InverseMass)))
}

func (s *Classic) prepare(contacts []*Contact, dt float64) {
	const frictionRows = 3
	count := 0
	for _, c := range contacts {
		count += c.Count + frictionRows
	}
	s.constraints, s.rows = resize(s.constraints, len(contacts)), resize(s.rows, count)
	rows := s.rows
	for i, c := range contacts {
		p := &s.constraints[i]
		p.a, p.b, p.normal, p.friction, p.contact = c.A, c.B, c.Normal, c.Friction, c
		p.inverseMass = p.inverseMassAlong(p.normal)
		p.points, p.frictionRows, rows = rows[:c.Count], nil, rows[c.Count:]
		// A contact that is pressed ignores the hairline gaps that a sway opens. Chasing them
		// would feed the sway.
		hairline := 0.0
		if c.WarmStart[0] > 0 {
			hairline = float64(c.Slop / 4)
		}
		for k := range p.points {
			r, point := &p.points[k], &c.Points[k]
			p.set(r, point.Arm.Cross(p.normal), point.Arm.Sub(c.Apart).Cross(p.normal), p.inverseMass)
			r.target, r.closing = -max(point.Gap-hairline, 0)/dt, -r.speed(p.normal, &p.a.Velocity, &p.b.Velocity)
		}
		if p.friction > 0 {
			p.frictionRows, rows = rows[:frictionRows], rows[frictionRows:]
			p.prepareFriction()
		}
	}
}

func (p *constraint) prepareFriction() {
	c := p.contact
	middle, deepest, count := c.deepest()
	p.radius = c.patchRadius(middle, deepest[:count])
	p.tangents[0], p.tangents[1] = tangents(p.normal)
	for k, t := range &p.tangents {
		p.set(&p.frictionRows[k], middle.Cross(t), middle.Sub(c.Apart).Cross(t), p.inverseMassAlong(t))
	}
	// With one mass for both slides, friction ends exactly opposite to the sliding.
	if p.frictionRows[1].inverseMass > p.frictionRows[0].inverseMass {
		p.frictionRows[0].mass = p.frictionRows[1].mass
	}
	p.set(&p.frictionRows[2], p.normal, p.normal, 0)
}

// patchRadius returns the lever with which friction at some points resists a twist.
func (c *Contact) patchRadius(middle geom.Vec, points []int) (radius float64) {
	for _, i := range points {
		radius += c.Points[i].Arm.Sub(middle).Len() / float64(len(points))
	}
	return max(radius, 4*c.Slop) // Even a sphere touches over a small patch, or it would spin for ever.
}

const forwards, backwards = 1, -1

// solveNormal applies impulses at the points, and returns the sum of the changes in their speeds.
func (p *constraint) solveNormal(a, b *Motion, step int) (change float64) {
	speed, total := p.normal.Dot(b.Linear.Sub(a.Linear)), 0.0
	spinA, spinB := a.Angular, b.Angular
	i := 0
	if step == backwards {
		i = len(p.points) - 1
	}
	for ; uint(i) < uint(len(p.points)); i += step {
		r := &p.points[i]
		push := max(float64((r.target-speed-(r.jacobianB.Dot(spinB)-r.jacobianA.Dot(spinA)))*r.mass), -r.impulse)
		r.impulse += push
		speed, total, change = speed+float64(push*p.inverseMass), total+push, change+math.Abs(push*r.inverseMass)
		spinA, spinB = spinA.Along(r.responseA, -push), spinB.Along(r.responseB, push)
	}
	a.Angular, b.Angular = spinA, spinB
	p.applyLinear(a, b, p.normal.Scale(total))
	return change
}

func (p *constraint) applyLinear(a, b *Motion, impulse geom.Vec) {
	a.Linear, b.Linear = a.Linear.Sub(impulse.Mul(p.a.InverseMass)), b.Linear.Add(impulse.Mul(p.b.InverseMass))
}

// solveFriction applies Coulomb friction, within what the points' impulses now allow.
func (p *constraint) solveFriction() (change float64) {
	if p.frictionRows == nil {
		return 0
	}
	normalImpulse := 0.0
	for i := range p.points {
		normalImpulse += p.points[i].impulse
	}
	limit, a, b := p.friction*normalImpulse, &p.a.Velocity, &p.b.Velocity
	u, v, twist := &p.frictionRows[0], &p.frictionRows[1], &p.frictionRows[2]
	x, y := u.impulse-float64(u.speed(p.tangents[0], a, b)*u.mass), v.impulse-float64(v.speed(p.tangents[1], a, b)*u.mass)
	if square := float64(x*x) + float64(y*y); square > limit*limit {
		scale := limit / math.Sqrt(square)
		x, y = float64(x*scale), float64(y*scale)
	}
	most := float64(limit * p.radius)
	z := clamp(twist.impulse-float64(p.normal.Dot(b.Angular.Sub(a.Angular))*twist.mass), most)
	return p.addFriction(x-u.impulse, y-v.impulse, z-twist.impulse)
}

func (p *constraint) addFriction(x, y, z float64) (change float64) {
	a, b := &p.a.Velocity, &p.b.Velocity
	u, v, twist := &p.frictionRows[0], &p.frictionRows[1], &p.frictionRows[2]
	u.impulse, v.impulse, twist.impulse = u.impulse+x, v.impulse+y, twist.impulse+z
	a.Angular = a.Angular.Sub(u.responseA.Scale(x).Along(v.responseA, y).Along(twist.responseA, z))
	b.Angular = b.Angular.Add(u.responseB.Scale(x).Along(v.responseB, y).Along(twist.responseB, z))
	p.applyLinear(a, b, p.tangents[0].Scale(x).Along(p.tangents[1], y))
	return math.Abs(x*u.inverseMass) + math.Abs(y*v.inverseMass) + math.Abs(z*twist.inverseMass)
}

// tangents returns two unit vectors at right angles to the unit vector v and to each
// other. If v lies in the plane of two axes, one of them is the third axis.
func tangents(v geom.Vec) (s, t geom.Vec) {
	switch a := v.Abs(); {
	case a.X <= a.Y && a.X <= a.Z:
		s = geom.Vec{Y: v.Z, Z: -v.Y}.Unit()
	case a.Y <= a.Z:
		s = geom.Vec{X: -v.Z, Z: v.X}.Unit()
	default:
		s = geom.Vec{X: v.Y, Y: -v.X}.Unit()
	}
	return s, v.Cross(s)
}
