package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// stiffDamping is the damping that the stiffest spring is given, in substeps.
	stiffDamping = 8
	// arrived is how near to a limit a motor has reached it.
	arrived = 1e-3
)

func (j *softJoint) warmStart() {
	if j.Broken {
		return
	}
	s := &j.state
	load := j.limit.direction.Over(s.Limit[0]-s.Limit[1]).along(j.twist.direction, s.Twist[0]-s.Twist[1])
	for i := range j.locks[:j.locked] {
		load = load.along(j.locks[i].direction, j.held[i])
	}
	for i := range j.free[:j.freed] {
		load, j.stretch[i] = load.along(j.free[i].direction, s.Spring[i]+s.Motor[i]), j.free[i].offset
	}
	j.stretch[0] -= j.Target
	s.Load = Motion{}
	j.apply(load.Linear, load.Angular)
}

// apply gives the bodies an impulse. It comes in two halves, since a Motion is too large for registers.
func (j *softJoint) apply(force, torque geom.Vec) {
	a, b, load := j.A, j.B, &j.state.Load
	load.Linear, load.Angular = load.Linear.Add(force), load.Angular.Add(torque)
	a.Velocity.Linear, b.Velocity.Linear = a.Velocity.Linear.Sub(force.Mul(a.InverseMass)), b.Velocity.Linear.Add(force.Mul(b.InverseMass))
	a.Velocity.Angular = a.Velocity.Angular.Sub(a.turnedInertia.Apply(torque.Add(j.armA.Cross(force))))
	b.Velocity.Angular = b.Velocity.Angular.Add(b.turnedInertia.Apply(torque.Add(j.armB.Cross(force))))
}

// A jointPass gathers the impulses of one pass over a joint's rows.
type jointPass struct {
	speed, impulse Motion
	change         float64
}

// set changes a row's impulse. sign is -1 for one that acts against the row's direction.
func (p *jointPass) set(r *jointRow, impulse *float64, to, sign float64) {
	more := float64((to - *impulse) * sign)
	*impulse, p.speed, p.impulse = to, p.speed.along(r.response, more), p.impulse.along(r.direction, more)
	p.change += math.Abs(more * r.inverseMass)
}

// solve returns how much the speeds changed.
func (j *softJoint) solve(step *substep, soft softness) float64 {
	if j.Broken {
		return 0
	}
	a, b, s := &j.A.Velocity, &j.B.Velocity, &j.state
	p := jointPass{speed: Motion{b.Linear.Add(b.Angular.Cross(j.armB)).Sub(a.Linear.Add(a.Angular.Cross(j.armA))), b.Angular.Sub(a.Angular)}}
	for i, wanted := 0, j.motorSpeed(step); i < j.freed; i, wanted = i+1, 0 {
		r := &j.free[i]
		if r.mass > 0 && j.sprung() {
			// The force is that at the end of the substep. A spring can be no stiffer than substeps can follow,
			// and near that it is damped as well, or it would close its stretch in one and keep that speed.
			stiffness := min(float64(step.h*step.h*j.Stiffness), r.lightest)
			drag := float64(step.h*j.Damping) + float64(stiffness*(1+float64(stiffDamping*stiffness*r.inverseMass)))
			lacking := -float64(stiffness*step.rate*j.stretch[i]) - float64(drag*r.direction.dot(p.speed)) - s.Spring[i]
			p.set(r, &s.Spring[i], s.Spring[i]+lacking/(1+float64(drag*r.inverseMass)), 1)
		}
		if j.MotorForce > 0 {
			p.set(r, &s.Motor[i], clamp(s.Motor[i]+float64((wanted-r.direction.dot(p.speed))*r.mass), float64(j.MotorForce*step.h)), 1)
		}
	}
	if j.limit.mass > 0 {
		if j.Kind != Ball {
			p.stop(&j.limit, &s.Limit[0], s.Value-j.Min, 1, step, soft)
		}
		p.stop(&j.limit, &s.Limit[1], j.Max-s.Value, -1, step, soft)
	}
	if r := &j.twist; r.mass > 0 {
		p.stop(r, &s.Twist[0], r.offset-j.TwistMin, 1, step, soft)
		p.stop(r, &s.Twist[1], j.TwistMax-r.offset, -1, step, soft)
	}
	// No lock changes the speed along another, so none waits for the one before.
	force, torque, change := p.impulse.Linear, p.impulse.Angular, p.change
	for i := range j.locks[:j.locked] {
		r := &j.locks[i]
		speed := r.direction.Linear.Dot(p.speed.Linear) + r.direction.Angular.Dot(p.speed.Angular)
		held := soft.solve(r, j.held[i], speed+float64(soft.rate*r.offset))
		more := held - j.held[i]
		force, torque = force.Along(r.direction.Linear, more), torque.Along(r.direction.Angular, more)
		j.held[i], change = held, change+math.Abs(more*r.inverseMass)
	}
	j.apply(force, torque)
	return change
}

// motorSpeed returns the speed that the motor aims at. It stops at a limit, which a strong one would force.
func (j *softJoint) motorSpeed(step *substep) float64 {
	return clamp(j.MotorSpeed, float64(j.room()*step.rate))
}

// room returns how far the motor can go before it meets a limit.
func (j *softJoint) room() float64 {
	value, low, high := j.state.Value, j.Min, j.Max
	if j.Kind == Ball {
		value, low, high = j.twist.offset, j.TwistMin, j.TwistMax
	}
	switch {
	case low == 0 && high == 0:
		return math.Inf(1)
	case j.MotorSpeed > 0:
		return max(high-value, 0)
	}
	return max(value-low, 0)
}

// solve returns the impulse of a row that goes too fast by some excess.
func (soft softness) solve(r *jointRow, impulse, excess float64) float64 {
	return impulse - float64(soft.gain*r.mass*excess) - float64(soft.leak*impulse)
}

// stop keeps the room before a limit from closing past zero.
func (p *jointPass) stop(r *jointRow, impulse *float64, room, sign float64, step *substep, soft softness) {
	allowed := max(float64(room*soft.rate), -maxJointPush)
	if room > 0 {
		allowed, soft = float64(room*step.rate), rigid
	}
	p.set(r, impulse, max(soft.solve(r, *impulse, float64(sign*r.direction.dot(p.speed))+allowed), 0), sign)
}

// bear ends a substep. A joint that breaks in it takes back what it could not bear, so that a weak one does
// not stop a heavy blow.
func (j *softJoint) bear(step *substep) {
	if j.Broken {
		return
	}
	load, borne := j.state.Load, 1.0
	force, torque := j.sizes(load.Over(step.rate))
	if j.BreakForce > 0 && force > j.BreakForce {
		borne = j.BreakForce / force
	}
	if j.BreakTorque > 0 && torque > j.BreakTorque {
		borne = min(borne, j.BreakTorque/torque)
	}
	if borne < 1 {
		j.apply(load.Linear.Scale(borne-1), load.Angular.Scale(borne-1))
		j.Broken, j.Force, j.Torque = true, force, torque
	}
	j.total = j.total.along(load, 1)
}

func (j *softJoint) finish(step *substep, dt float64) {
	j.JointState = j.state
	j.scale(step.rate)
	j.Driving = j.MotorSpeed != 0 && j.Kind != Fixed && math.Abs(j.Motor[0]) < 0.999*j.MotorForce && j.room() > arrived
	if !j.Broken {
		j.Force, j.Torque = j.sizes(j.total.Over(1 / dt))
	}
}
