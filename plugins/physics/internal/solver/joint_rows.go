package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// A row is left out if a Plane leaves it less than nearlyLocked of its bodies' freedom, which is that of
	// half a degree, or if the rows before it leave it less than nearlyRedundant of its own.
	nearlyLocked, nearlyRedundant = 1e-4, 1e-10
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
	// limit and twist have no mass if there is no such limit.
	limit, twist jointRow
	total        Motion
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
		j.state.Limit = [2]float64{}
	}
	if !j.twistLimited() {
		j.state.Twist = [2]float64{}
	}
	j.measure(step)
}

// measure makes the rows for where the bodies are now.
func (j *softJoint) measure(step *substep) {
	if j.Broken {
		return
	}
	a, b := j.A, j.B
	j.armA, j.armB = Rotate(a.turn, j.ArmA), Rotate(b.turn, j.ArmB)
	j.locked, j.freed, j.limit, j.twist = 0, 0, jointRow{}, jointRow{}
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
		j.measureBall(&axes, relative)
	case Hinge:
		tilt := axes[0].Cross(Rotate(frameB, geom.Vec{X: 1}))
		j.lock(Motion{Angular: axes[1]}, axes[1].Dot(tilt), most)
		j.lock(Motion{Angular: axes[2]}, axes[2].Dot(tilt), most)
		// The angle is measured from the last one, which counts the turns and keeps it small.
		since := relative.Then(Turn(geom.Vec{X: -j.state.Value}))
		j.state.Value += twistOf(since)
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

// measureBall gives a ball its limits, and a spring and a motor about each axis. Its rotation, q, is a twist
// about its axis, and then a swing of that axis by the shortest way.
func (j *softJoint) measureBall(axes *geom.Mat, q geom.Quat) {
	swing := rotationVector(geom.Quat{V: geom.Vec{X: geom.Vec{Y: q.V.Y, Z: q.V.Z}.Len()}, W: geom.Vec{X: q.V.X, Y: q.W}.Len()})
	j.state.Value = swing.X
	axisA, axisB := axes[0], axes.Apply(Rotate(q, geom.Vec{X: 1}))
	if j.limited() {
		j.setRow(&j.limit, Motion{Angular: axisA.Cross(axisB).Unit()}, 0, 0)
	}
	const folded = 0.01 // An axis that has swung right back has no twist.
	if aligned := 1 + axisA.Dot(axisB); j.twistLimited() && aligned > folded {
		j.setRow(&j.twist, Motion{Angular: axisA.Add(axisB).Scale(1 / aligned)}, 0, 0)
		j.twist.offset = twistOf(q)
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
	spinA := a.turnedInertia.Apply(direction.Angular.Add(j.armA.Cross(direction.Linear)))
	spinB := b.turnedInertia.Apply(direction.Angular.Add(j.armB.Cross(direction.Linear)))
	response := Motion{direction.Linear.Mul(linear).Add(spinA.Cross(j.armA)).Add(spinB.Cross(j.armB)), spinA.Add(spinB)}
	scale := linear.Dot(geom.Splat(1))
	if direction.Linear == (geom.Vec{}) {
		scale = a.freedomToTurn(direction.Angular.Dot(spinA)) + b.freedomToTurn(direction.Angular.Dot(spinB))
	}
	alone := direction.dot(response)
	if alone <= nearlyLocked*scale {
		*r = jointRow{}
		return
	}
	force, torque, speed, spin := direction.Linear, direction.Angular, response.Linear, response.Angular
	for i := range j.locks[:j.locked] {
		earlier := &j.locks[i]
		shared := -float64((earlier.response.Linear.Dot(force) + earlier.response.Angular.Dot(torque)) * earlier.mass)
		force, torque = force.Along(earlier.direction.Linear, shared), torque.Along(earlier.direction.Angular, shared)
		speed, spin = speed.Along(earlier.response.Linear, shared), spin.Along(earlier.response.Angular, shared)
		offset += float64(earlier.offset * shared)
	}
	r.direction, r.response, r.inverseMass = Motion{force, torque}, Motion{speed, spin}, force.Dot(speed)+torque.Dot(spin)
	r.mass = massOf(r.inverseMass, float64(nearlyRedundant*alone))
	r.lightest = 1 / max(alone, scale)
	// The less a row can do, the faster the bodies would have to go to mend it.
	r.offset = clamp(offset, most*math.Sqrt(max(r.inverseMass, 0)*r.lightest))
}
