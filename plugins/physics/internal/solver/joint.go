package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A JointKind is a value of Joint.Kind.
type JointKind uint8

// The kinds, in the order of that field's values.
const (
	Distance JointKind = iota
	Ball
	Hinge
	Slider
	Fixed
)

// A Joint holds a frame on B to a frame on A. The X of each is its axis. What it leaves free has a
// value: a length, the angle between the axes, the angle about them, or the travel along them.
type Joint struct {
	A, B *Body
	Kind JointKind
	// Apart is B's centre less A's, and the arms lead from the centres to the frames. All are in the world's axes.
	Apart, ArmA, ArmB geom.Vec
	FrameA, FrameB    geom.Quat
	Drive
	JointState
	// Force and Torque are the results, as means over the step. If it has Broken, they are what broke it.
	Force, Torque float64
	Broken        bool
}

// A Drive is what acts on a joint's value. A zero turns each part off.
type Drive struct {
	// Length is that of a Distance with nothing else here.
	Length                     float64
	Min, Max                   float64
	MotorSpeed, MotorForce     float64
	Stiffness, Damping, Target float64
	BreakForce, BreakTorque    float64
}

func (d *Drive) limited() bool { return d.Min != 0 || d.Max != 0 }
func (d *Drive) sprung() bool  { return d.Stiffness > 0 || d.Damping > 0 }

// A JointState is carried from step to step.
type JointState struct {
	// Value counts a hinge's whole turns.
	Value float64
	// Load is the whole force and torque on B, and the rest are the drive's parts of it.
	Load          Motion
	Spring, Motor [3]float64
	Lower, Upper  float64
}

func (s *JointState) scale(by float64) {
	s.Load, s.Lower, s.Upper = s.Load.Over(by), float64(s.Lower*by), float64(s.Upper*by)
	for i := range s.Spring {
		s.Spring[i], s.Motor[i] = float64(s.Spring[i]*by), float64(s.Motor[i]*by)
	}
}

// Driving reports whether the motor is moving the joint, however slowly, and has not stalled.
func (j *Joint) Driving() bool {
	return j.MotorSpeed != 0 && j.Kind != Fixed && math.Abs(j.Motor[0]) < 0.999*j.MotorForce
}

const (
	// A row is left out if a Plane leaves it less than nearlyLocked of its bodies' freedom, which is that of
	// half a degree, or if the rows before it leave it less than nearlyRedundant of its own.
	nearlyLocked, nearlyRedundant = 1e-4, 1e-7
	stiffDamping                  = 8
)

// A jointRow is a direction of the relative motion at a joint.
type jointRow struct {
	// response is the motion that a unit impulse along the direction makes.
	direction, response Motion
	mass, inverseMass   float64
	// lightest is the mass without what the locks add to it.
	lightest float64
	// offset is how far the joint is from zero along it.
	offset float64
}

// A softJoint is a joint, ready for substeps. Its state is of impulses in a substep, and not of forces.
//
// Each row is made independent of the locked ones before it, by Gram-Schmidt in the metric of the bodies'
// masses. So one pass solves the whole joint, a motor feels the door's inertia about its hinge, and a
// direction in which a Plane lets neither body move just drops out.
type softJoint struct {
	*Joint
	state      JointState
	armA, armB geom.Vec
	locks      [6]jointRow
	held       [6]float64 // the locks' impulses
	// free has the directions that the motor and the spring act on, and stretch their offsets as the substep began.
	free          [3]jointRow
	stretch       [3]float64
	locked, freed int
	// limit has no mass if there is none.
	limit jointRow
	total Motion
}

func (j *softJoint) prepare(of *Joint, step *substep) {
	j.Joint, j.state, j.total, of.Broken = of, of.JointState, Motion{}, false
	j.state.scale(step.h)
	if !j.sprung() {
		j.state.Spring = [3]float64{}
	}
	if j.MotorForce == 0 {
		j.state.Motor = [3]float64{}
	}
	if !j.limited() {
		j.state.Lower, j.state.Upper = 0, 0
	}
	j.measure(step)
}

// measure makes the rows for where the bodies are now.
func (j *softJoint) measure(step *substep) {
	if j.Broken {
		return
	}
	a, b := j.A, j.B
	j.armA, j.armB, j.locked, j.freed, j.limit = Rotate(a.turn, j.ArmA), Rotate(b.turn, j.ArmB), 0, 0, jointRow{}
	gap := j.Apart.Add(b.Move.Linear).Sub(a.Move.Linear).Add(j.armB).Sub(j.armA)
	frameA, frameB := j.FrameA.Then(a.turn), j.FrameB.Then(b.turn)
	axes, relative := frameA.Axes(), frameB.Then(Inverse(frameA))
	most := maxJointPush / step.joint.rate
	if j.Kind == Slider {
		j.armA = j.armA.Add(gap)
	}
	for i := 0; i < 3 && j.Kind != Distance && j.Kind != Slider; i++ {
		j.lock(Motion{Linear: geom.Axis(i)}, gap.At(i), most)
	}
	switch j.Kind {
	case Distance:
		j.state.Value = gap.Len()
		along := axes[0]
		if j.state.Value > 1e-9 {
			along = gap.Scale(1 / j.state.Value)
		}
		if j.limited() || j.sprung() || j.MotorForce > 0 {
			j.drive(Motion{Linear: along})
		} else {
			j.lock(Motion{Linear: along}, j.state.Value-j.Length, most)
		}
	case Ball:
		j.measureSwing(&axes, relative)
	case Hinge:
		tilt := axes[0].Cross(Rotate(frameB, geom.Vec{X: 1}))
		j.lock(Motion{Angular: axes[1]}, axes[1].Dot(tilt), most)
		j.lock(Motion{Angular: axes[2]}, axes[2].Dot(tilt), most)
		// The angle is measured from the last one, which counts the turns and keeps it small.
		since := relative.Then(Turn(geom.Vec{X: -j.state.Value}))
		j.state.Value += rotationVector(geom.Quat{V: geom.Vec{X: since.V.X}, W: since.W}.Unit()).X
		j.drive(Motion{Angular: axes[0]})
	case Slider, Fixed:
		tilt := rotationVector(relative)
		for i, axis := range &axes {
			j.lock(Motion{Angular: axis}, tilt.At(i), most)
		}
		if j.Kind == Slider {
			j.lock(Motion{Linear: axes[1]}, axes[1].Dot(gap), most)
			j.lock(Motion{Linear: axes[2]}, axes[2].Dot(gap), most)
			j.state.Value = axes[0].Dot(gap)
			j.drive(Motion{Linear: axes[0]})
		}
	}
}

// measureSwing gives a ball its cone, and a spring and a motor about each axis.
func (j *softJoint) measureSwing(axes *geom.Mat, relative geom.Quat) {
	q := relative
	swing := rotationVector(geom.Quat{V: geom.Vec{X: geom.Vec{Y: q.V.Y, Z: q.V.Z}.Len()}, W: geom.Vec{X: q.V.X, Y: q.W}.Len()})
	j.state.Value = swing.X
	if j.limited() {
		j.setRow(&j.limit, Motion{Angular: axes[0].Cross(axes.Apply(Rotate(q, geom.Vec{X: 1}))).Unit()}, 0, 0)
	}
	if j.sprung() || j.MotorForce > 0 {
		turned := rotationVector(q)
		for i, axis := range axes {
			j.setRow(&j.free[i], Motion{Angular: axis}, 0, 0)
			j.free[i].offset = turned.At(i)
		}
		j.freed = len(axes)
	}
}

// drive gives the one free direction to the limits, the motor and the spring.
func (j *softJoint) drive(direction Motion) {
	if j.limited() || j.sprung() || j.MotorForce > 0 {
		j.setRow(&j.free[0], direction, 0, 0)
		j.free[0].offset, j.freed = j.state.Value, 1
	}
	if j.limited() {
		j.limit = j.free[0]
	}
}

// lock holds a direction at zero, and gives it its part of the load.
func (j *softJoint) lock(direction Motion, offset, most float64) {
	r := &j.locks[j.locked]
	j.setRow(r, direction, offset, most)
	if r.mass > 0 {
		j.held[j.locked] = float64(r.response.dot(j.state.Load) * r.mass)
		j.locked++
	}
}

func clamp(v, most float64) float64 { return max(-most, min(v, most)) }

func (j *softJoint) setRow(r *jointRow, direction Motion, offset, most float64) {
	a, b := j.A, j.B
	linear := a.InverseMass.Add(b.InverseMass)
	spinA := a.InverseInertia.Apply(direction.Angular.Add(j.armA.Cross(direction.Linear)))
	spinB := b.InverseInertia.Apply(direction.Angular.Add(j.armB.Cross(direction.Linear)))
	response := Motion{direction.Linear.Mul(linear).Add(spinA.Cross(j.armA)).Add(spinB.Cross(j.armB)), spinA.Add(spinB)}
	scale := linear.Dot(geom.Splat(1))
	if direction.Linear == (geom.Vec{}) {
		scale = trace(&a.InverseInertia) + trace(&b.InverseInertia)
	}
	alone := direction.dot(response)
	if alone <= nearlyLocked*scale {
		*r = jointRow{}
		return
	}
	for i := range j.locks[:j.locked] {
		earlier := &j.locks[i]
		shared := -float64(earlier.response.dot(direction) * earlier.mass)
		direction, response = direction.along(earlier.direction, shared), response.along(earlier.response, shared)
		offset += float64(earlier.offset * shared)
	}
	r.direction, r.response, r.inverseMass = direction, response, direction.dot(response)
	r.mass = massOf(r.inverseMass, float64(nearlyRedundant*alone))
	r.lightest = 1 / max(alone, scale)
	// The less a row can do, the faster the bodies would have to go to mend it.
	r.offset = clamp(offset, most*math.Sqrt(max(r.inverseMass, 0)*r.lightest))
}

func trace(m *geom.Mat) float64 { return m[0].X + m[1].Y + m[2].Z }

func (j *softJoint) warmStart() {
	if j.Broken {
		return
	}
	s := &j.state
	load := j.limit.direction.Over(s.Lower - s.Upper)
	for i := range j.locks[:j.locked] {
		load = load.along(j.locks[i].direction, j.held[i])
	}
	for i := range j.free[:j.freed] {
		load, j.stretch[i] = load.along(j.free[i].direction, s.Spring[i]+s.Motor[i]), j.free[i].offset
	}
	j.stretch[0] -= j.Target
	s.Load = Motion{}
	j.apply(load)
}

func (j *softJoint) apply(impulse Motion) {
	a, b := j.A, j.B
	j.state.Load = j.state.Load.along(impulse, 1)
	a.Velocity.Linear, b.Velocity.Linear = a.Velocity.Linear.Sub(impulse.Linear.Mul(a.InverseMass)), b.Velocity.Linear.Add(impulse.Linear.Mul(b.InverseMass))
	a.Velocity.Angular = a.Velocity.Angular.Sub(a.InverseInertia.Apply(impulse.Angular.Add(j.armA.Cross(impulse.Linear))))
	b.Velocity.Angular = b.Velocity.Angular.Add(b.InverseInertia.Apply(impulse.Angular.Add(j.armB.Cross(impulse.Linear))))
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
	for i, wanted := 0, j.MotorSpeed; i < j.freed; i, wanted = i+1, 0 {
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
			p.stop(&j.limit, &s.Lower, s.Value-j.Min, 1, step, soft)
		}
		p.stop(&j.limit, &s.Upper, j.Max-s.Value, -1, step, soft)
	}
	for i := range j.locks[:j.locked] {
		r, held := &j.locks[i], &j.held[i]
		p.set(r, held, soft.solve(r, *held, r.direction.dot(p.speed)+float64(soft.rate*r.offset)), 1)
	}
	j.apply(p.impulse)
	return p.change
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
	force, torque := float64(load.Linear.Len()*step.rate), float64(load.Angular.Len()*step.rate)
	if j.BreakForce > 0 && force > j.BreakForce {
		borne = j.BreakForce / force
	}
	if j.BreakTorque > 0 && torque > j.BreakTorque {
		borne = min(borne, j.BreakTorque/torque)
	}
	if borne < 1 {
		j.apply(load.Over(borne - 1))
		j.Broken, j.Force, j.Torque = true, force, torque
	}
	j.total = j.total.along(load, 1)
}

func (j *softJoint) finish(step *substep, dt float64) {
	j.JointState = j.state
	j.scale(step.rate)
	if !j.Broken {
		j.Force, j.Torque = j.total.Linear.Len()/dt, j.total.Angular.Len()/dt
	}
}
