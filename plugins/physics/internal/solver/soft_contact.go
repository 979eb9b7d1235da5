package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A softContact is a contact, ready for substeps. It works on the bodies' relative motion at its middle,
// in two groups of three numbers, and touches the bodies only before and after:
//
//	press  along the normal, and about the tangents s and t. Each point is a mix of these.
//	slip   along s and t, and about the normal. This is what friction resists.
type softContact struct {
	a, b         *Body
	normal, s, t geom.Vec
	armA, armB   geom.Vec
	points       []softPoint
	// coupling gives the slip that an impulse of press makes.
	coupling             geom.Mat
	slideMass, twistMass float64
	friction, radius     float64
	// grip is friction's impulse in this substep, and gripped its sum over the earlier ones.
	grip, gripped geom.Vec
	contact       *Contact
}

type softPoint struct {
	// The point's speed is press.X + x*press.Y + y*press.Z, and response is the press of a unit impulse.
	x, y     float64
	response geom.Vec
	// A pass adds gain × (target - speed) - leak × impulse.
	target, gain, leak float64
	// impulse is for this substep, and total its sum over the earlier ones.
	impulse, total    float64
	mass, inverseMass float64
	// start is the gap when the step began, and closing the speed then.
	gap, start, closing float64
}

func (r *softPoint) of(press geom.Vec) float64 {
	return press.X + float64(r.x*press.Y) + float64(r.y*press.Z)
}

// press returns that part of the bodies' velocities or displacements.
func (p *softContact) press(a, b *Motion) geom.Vec {
	linear := b.Linear.Add(b.Angular.Cross(p.armB)).Sub(a.Linear.Add(a.Angular.Cross(p.armA)))
	angular := b.Angular.Sub(a.Angular)
	return geom.Vec{X: p.normal.Dot(linear), Y: p.s.Dot(angular), Z: p.t.Dot(angular)}
}

// prepare starts from a share of the last step's impulses.
func (p *softContact) prepare(c *Contact, points []softPoint, share float64) {
	a, b, n := c.A, c.B, c.Normal
	middle, deepest, count := c.deepest()
	s, t := tangents(n)
	p.a, p.b, p.contact, p.points, p.friction = a, b, c, points, c.Friction
	p.normal, p.s, p.t, p.armA, p.armB = n, s, t, middle, middle.Sub(c.Apart)

	linear := a.InverseMass.Add(b.InverseMass)
	least := float64(1e-9 * (linear.X + linear.Y + linear.Z)) // A direction that is all but locked takes no impulse.
	nA, sA, tA, nB, sB, tB := p.armA.Cross(n), p.armA.Cross(s), p.armA.Cross(t), p.armB.Cross(n), p.armB.Cross(s), p.armB.Cross(t)
	spinA, spinB := a.InverseInertia.Apply(nA), b.InverseInertia.Apply(nB)
	spin, pushed := spinA.Add(spinB), linear.Mul(n)
	// Column i of mobility is the press that a unit impulse of press i makes.
	mobility := geom.Mat{{X: n.Dot(pushed) + nA.Dot(spinA) + nB.Dot(spinB), Y: s.Dot(spin), Z: t.Dot(spin)}}
	p.coupling = geom.Mat{{X: s.Dot(pushed) + sA.Dot(spinA) + sB.Dot(spinB), Y: t.Dot(pushed) + tA.Dot(spinA) + tB.Dot(spinB), Z: n.Dot(spin)}}
	for i := 1; i <= 2 && len(points) > 1; i++ {
		about := [...]geom.Vec{s, t}[i-1]
		spinA, spinB = a.InverseInertia.Apply(about), b.InverseInertia.Apply(about)
		spin = spinA.Add(spinB)
		mobility[i] = geom.Vec{X: nA.Dot(spinA) + nB.Dot(spinB), Y: s.Dot(spin), Z: t.Dot(spin)}
		p.coupling[i] = geom.Vec{X: sA.Dot(spinA) + sB.Dot(spinB), Y: tA.Dot(spinA) + tB.Dot(spinB), Z: n.Dot(spin)}
	}

	l := &c.WarmStart
	var shares [4]float64
	p.grip, p.gripped = geom.Vec{}, geom.Vec{}
	if l[0] != 0 {
		shares = c.spread(l.vec(1))
	}
	speed := p.press(&a.Velocity, &b.Velocity)
	for i := range points {
		r, lever := &points[i], c.Points[i].Arm.Sub(middle).Cross(n)
		r.x, r.y = s.Dot(lever), t.Dot(lever)
		r.response = mobility[0].Along(mobility[1], r.x).Along(mobility[2], r.y)
		r.inverseMass = r.of(r.response)
		r.mass, r.closing = massOf(r.inverseMass, least), -r.of(speed)
		r.gap, r.start, r.impulse = c.Points[i].Gap, c.Points[i].Gap, float64(shares[i]*float64(l[0])*share)
		r.total = -r.impulse // The first substep adds it, and it belongs to the last step.
	}
	if p.friction == 0 {
		return
	}
	p.radius = c.patchRadius(middle, deepest[:count])
	// With one mass for both slides, friction ends exactly opposite to the sliding.
	p.slideMass = massOf(max(
		s.Dot(linear.Mul(s))+sA.Dot(a.InverseInertia.Apply(sA))+sB.Dot(b.InverseInertia.Apply(sB)),
		t.Dot(linear.Mul(t))+tA.Dot(a.InverseInertia.Apply(tA))+tB.Dot(b.InverseInertia.Apply(tB))), least)
	p.twistMass = massOf(n.Dot(a.InverseInertia.Apply(n).Add(b.InverseInertia.Apply(n))), least)
	p.grip = geom.Vec{X: l.vec(4).Dot(s), Y: l.vec(4).Dot(t), Z: float64(l[7])}.Scale(share)
	p.gripped = p.grip.Neg()
}

func massOf(inverse, least float64) float64 {
	if inverse > least {
		return 1 / inverse
	}
	return 0
}

func (p *softContact) warmStart() {
	var push geom.Vec
	for i := range p.points {
		r := &p.points[i]
		push = push.Along(geom.Vec{X: 1, Y: r.x, Z: r.y}, r.impulse)
	}
	if push.X != 0 {
		p.apply(push, p.grip)
	}
}

// apply gives the bodies impulses of press and of slip.
func (p *softContact) apply(push, grip geom.Vec) {
	force := p.normal.Scale(push.X).Along(p.s, grip.X).Along(p.t, grip.Y)
	torque := p.normal.Scale(grip.Z).Along(p.s, push.Y).Along(p.t, push.Z)
	a, b := p.a, p.b
	a.Velocity.Linear, b.Velocity.Linear = a.Velocity.Linear.Sub(force.Mul(a.InverseMass)), b.Velocity.Linear.Add(force.Mul(b.InverseMass))
	onA, onB, m := torque.Add(p.armA.Cross(force)), torque.Add(p.armB.Cross(force)), &a.InverseInertia
	a.Velocity.Angular = a.Velocity.Angular.Sub(geom.Vec{X: m[0].Dot(onA), Y: m[1].Dot(onA), Z: m[2].Dot(onA)})
	m = &b.InverseInertia
	b.Velocity.Angular = b.Velocity.Angular.Add(geom.Vec{X: m[0].Dot(onB), Y: m[1].Dot(onB), Z: m[2].Dot(onB)})
}

// aimToPush lets each gap close, and no more, and makes a spring of each overlap.
// It also adds the last substep's impulses to the totals.
func (p *softContact) aimToPush(step *substep) {
	p.gripped = p.gripped.Add(p.grip)
	for i := range p.points {
		r := &p.points[i]
		r.total += r.impulse
		if r.gap > 0 {
			r.target, r.gain, r.leak = -float64(r.gap*step.rate), r.mass, 0
		} else {
			r.target, r.gain, r.leak = min(-float64(r.gap*step.contact.rate), maxContactPush), float64(r.mass*step.contact.gain), step.contact.leak
		}
	}
}

// aimToRelax measures the gaps, and stops the points that have arrived. One that has not is left for the
// next substep, so that a blow is not split between two steps.
func (p *softContact) aimToRelax(step *substep) {
	moved := p.press(&p.a.Move, &p.b.Move)
	for i := range p.points {
		r := &p.points[i]
		r.gap = r.start + r.of(moved)
		r.target, r.gain, r.leak = 0, r.mass, 0
		if r.gap > 0 {
			r.target = -float64(r.gap * step.rate)
			if r.impulse == 0 {
				r.gain = 0
			}
		}
	}
}

// solve takes the points in one order or the other, and then friction. It returns how much their speeds changed.
func (p *softContact) solve(order int) (change float64) {
	a, b := &p.a.Velocity, &p.b.Velocity
	linear := b.Linear.Add(b.Angular.Cross(p.armB)).Sub(a.Linear.Add(a.Angular.Cross(p.armA)))
	angular := b.Angular.Sub(a.Angular)
	press := geom.Vec{X: p.normal.Dot(linear), Y: p.s.Dot(angular), Z: p.t.Dot(angular)}
	var push geom.Vec
	load, i := 0.0, 0
	if order == backwards {
		i = len(p.points) - 1
	}
	for ; uint(i) < uint(len(p.points)); i += order {
		r := &p.points[i]
		more := float64(r.gain*(r.target-r.of(press))) - float64(r.leak*r.impulse)
		if more < -r.impulse {
			more = -r.impulse
		}
		r.impulse += more
		press, push = press.Along(r.response, more), geom.Vec{X: push.X + more, Y: push.Y + float64(r.x*more), Z: push.Z + float64(r.y*more)}
		load, change = load+r.impulse, change+math.Abs(more*r.inverseMass)
	}
	if load == 0 && change == 0 && p.grip == (geom.Vec{}) {
		return 0
	}
	var more geom.Vec
	if p.friction > 0 {
		slip := geom.Vec{X: p.s.Dot(linear), Y: p.t.Dot(linear), Z: p.normal.Dot(angular)}.
			Along(p.coupling[0], push.X).Along(p.coupling[1], push.Y).Along(p.coupling[2], push.Z)
		grip := p.grip.Sub(slip.Mul(geom.Vec{X: p.slideMass, Y: p.slideMass, Z: p.twistMass}))
		limit := float64(p.friction * load)
		if square := float64(grip.X*grip.X) + float64(grip.Y*grip.Y); square > limit*limit {
			scale := limit / math.Sqrt(square)
			grip.X, grip.Y = float64(grip.X*scale), float64(grip.Y*scale)
		}
		if most := float64(limit * p.radius); math.Abs(grip.Z) > most {
			grip.Z = math.Copysign(most, grip.Z)
		}
		more, p.grip = grip.Sub(p.grip), grip
	}
	p.apply(push, more)
	return change
}

// finish keeps the last substep's impulses for the next step, and reports those of the whole step.
// It aims each point at the speed with which it should leave, and returns whether any bounces.
func (p *softContact) finish(dt, substeps float64) (bounces bool) {
	c := p.contact
	p.report()
	c.WarmStart = packWarmStart(float64(c.Impulse*substeps), c.Arm, p.s.Scale(p.grip.X*substeps).Along(p.t, p.grip.Y*substeps), p.grip.Z*substeps)
	fall := p.normal.Dot(p.a.Gravity.Sub(p.b.Gravity))
	p.grip = p.grip.Add(p.gripped)
	for i := range p.points {
		r := &p.points[i]
		r.impulse, r.target, r.gain, r.leak = r.impulse+r.total, 0, r.mass, 0
		switch closing := r.closing + fall; {
		case r.impulse == 0 && r.start > c.Slop:
			r.gain = 0
		case closing < 0: // To stop a point that was parting, while others bounce, would add energy.
			r.target = closing
		case r.impulse == 0 || closing <= bounceThreshold(fall, dt):
		case c.Restitution > 0:
			lag := fall / (2 * substeps)
			r.target, bounces, c.WarmStart = c.rebound(r.closing+lag, fall, r.start, dt)+lag, true, WarmStart{}
		case r.start > c.Slop:
			c.WarmStart = WarmStart{}
		}
	}
	p.report()
	return bounces
}

// report gives the contact the sum of the points' impulses, and its centre.
func (p *softContact) report() {
	c := p.contact
	c.Impulse, c.Arm = 0, p.armA
	var moment geom.Vec
	for i := range p.points {
		c.Impulse, moment = c.Impulse+p.points[i].impulse, moment.Along(c.Points[i].Arm, p.points[i].impulse)
	}
	if c.Impulse > 0 {
		c.Arm = moment.Scale(1 / c.Impulse)
	}
}
