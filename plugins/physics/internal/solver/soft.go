package solver

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

// Soft solves an island in substeps, with constraints that are stiff, damped springs. Shorter steps
// do more for a tall stack or a long chain than as many iterations of one step. Each substep is:
//
//	warm start  gravity, and the last substep's impulses
//	push        a pass in which each spring pushes its error out
//	move        the bodies go on at those velocities
//	relax       a rigid pass, which takes away the speed that only pushing gave
//
// Contacts are found once, and their gaps follow from how far the bodies have moved. Joints are
// measured anew in each substep. What struck in the step bounces at its end.
//
// It holds scratch memory, and the zero Soft is ready to use.
type Soft struct {
	contacts []softContact
	points   []softPoint
	joints   []softJoint
	classic  Classic
}

const (
	substepRate, maxSubsteps = 240, 32
	maxPasses                = 8
	// The springs' frequencies are in cycles per substep, so shorter substeps are also stiffer. With
	// stiffer contacts, a pyramid never comes to rest.
	contactFrequency, contactDamping = 0.15, 5.0
	jointFrequency, jointDamping     = 0.25, 2.0
	// No spring pushes faster than these.
	maxContactPush, maxJointPush = 3.0, 30.0
	// settled is a change of speed too small to repeat a substep's pass for.
	settled = 1e-3
)

// Substeps returns how many an island of like masses and no joints takes in a step.
func Substeps(dt float64) int {
	return int(min(max(math.Ceil(float64(dt*substepRate)-1e-6), 1), maxSubsteps))
}

// A softness turns a rigid row into a spring, integrated implicitly: it aims at rate times the error,
// gets gain of the way there, and loses leak of its impulse.
type softness struct{ rate, gain, leak float64 }

var rigid = softness{gain: 1}

func spring(frequency, damping, h float64) softness {
	angle := float64(2 * math.Pi * frequency)
	drag := float64(2*damping) + angle
	leak := 1 / (1 + float64(angle*drag))
	return softness{rate: angle / drag / h, gain: 1 - leak, leak: leak}
}

// A substep is what is the same for all of an island's.
type substep struct {
	h, rate        float64
	contact, joint softness
	// passes is the most that push and relax each take.
	passes int
}

// Solve sets the Velocity and Move of an island's bodies, and the results of its contacts and joints.
func (s *Soft) Solve(is *Island, dt float64) {
	if is.onlyOverlaps() {
		s.classic.Solve(is.Bodies[:is.Movable], is.Contacts, dt)
		return
	}
	count := Substeps(dt) * is.refinement()
	h, share := dt/float64(count), 1/float64(count)
	step := substep{
		h: h, rate: 1 / h, contact: spring(contactFrequency, contactDamping, h), joint: spring(jointFrequency, jointDamping, h),
		passes: min(max(16/(len(is.Contacts)+len(is.Joints)), 1), maxPasses),
	}
	if len(is.Joints) > 0 {
		step.passes = max(step.passes, is.jointPasses())
	}
	s.prepare(is, &step, share)
	for i := range count {
		s.warmStart(is, share, i == 0)
		s.push(&step)
		s.move(is, &step)
		s.relax(&step)
	}
	s.finish(is, &step, dt, float64(count))
}

func (s *Soft) prepare(is *Island, step *substep, share float64) {
	for i := range is.Bodies {
		b := &is.Bodies[i]
		b.Velocity.Linear, b.Move, b.turn = b.Velocity.Linear.Sub(b.Gravity), Motion{}, geom.Quat{W: 1}
		if len(is.Joints) > 0 {
			b.thicken()
			b.turnedInertia = b.InverseInertia
		}
	}
	count := 0
	for _, c := range is.Contacts {
		count += c.Count
	}
	s.contacts, s.points, s.joints = resize(s.contacts, len(is.Contacts)), resize(s.points, count), resize(s.joints, len(is.Joints))
	points := s.points
	for i, c := range is.Contacts {
		s.contacts[i].prepare(c, points[:c.Count], share)
		points = points[c.Count:]
	}
	for i, j := range is.Joints {
		s.joints[i].prepare(j, step)
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// warmStart adds a substep's gravity and the last one's impulses. Contacts keep their directions for the
// whole step, so without joints that is just what each velocity gained in the last substep.
func (s *Soft) warmStart(is *Island, share float64, first bool) {
	repeat := !first && len(s.joints) == 0
	for i := range is.Bodies[:is.Movable] {
		b := &is.Bodies[i]
		before := b.Velocity
		if repeat {
			b.Velocity = before.along(before.along(b.spare, -1), 1)
		} else {
			b.Velocity.Linear = before.Linear.Along(b.Gravity, share)
		}
		b.spare = before
	}
	if repeat {
		return
	}
	for i := range s.joints {
		s.joints[i].warmStart()
	}
	for i := range s.contacts {
		s.contacts[i].warmStart()
	}
}

func (s *Soft) push(step *substep) {
	for pass := range step.passes {
		change := s.solveJoints(step, step.joint)
		for i := range s.contacts {
			p := &s.contacts[i]
			if pass == 0 {
				p.aimToPush(step)
			}
			change += p.solve(forwards)
		}
		if change < settled {
			return
		}
	}
}

// solveJoints goes over the joints and back, and returns how much their speeds changed on the way back.
//
// Where a light body holds heavy ones, a sweep mends little, and the impulses that are carried on lag behind
// the motion and feed it. Only what leaks from them in each sweep damps that, and it takes at least four in a push.
func (s *Soft) solveJoints(step *substep, soft softness) (change float64) {
	for i := range s.joints {
		s.joints[i].solve(step, soft)
	}
	for i := range slices.Backward(s.joints) {
		change += s.joints[i].solve(step, soft)
	}
	return change
}

// alternating counts forwards in one pass and backwards in the next, so that a row of bodies hears from both ends.
func alternating(i, count, pass int) int {
	if pass%2 == 0 {
		return i
	}
	return count - 1 - i
}

func (s *Soft) move(is *Island, step *substep) {
	for i := range is.Bodies {
		b := &is.Bodies[i]
		b.Move.Linear, b.Move.Angular = b.Move.Linear.Along(b.Velocity.Linear, step.h), b.Move.Angular.Along(b.Velocity.Angular, step.h)
		if len(s.joints) > 0 {
			b.turn = b.turn.Then(Turn(b.Velocity.Angular.Scale(step.h)))
			axes := b.turn.Axes()
			b.turnedInertia = shape.Rotated(&b.InverseInertia, &axes)
		}
	}
	for i := range s.joints {
		s.joints[i].measure(step)
	}
}

// relax takes each contact's points the other way from push, or a tower would sway.
func (s *Soft) relax(step *substep) {
	for pass := range step.passes {
		change := s.solveJoints(step, rigid)
		for i := range s.contacts {
			p := &s.contacts[i]
			if pass == 0 {
				p.aimToRelax(step)
			}
			change += p.solve(backwards)
		}
		if change < settled {
			break
		}
	}
	for i := range s.joints {
		s.joints[i].bear(step)
	}
}

// finish keeps the impulses for the next step, and bounces what has struck.
func (s *Soft) finish(is *Island, step *substep, dt, substeps float64) {
	bounces := false
	for i := range s.contacts {
		bounces = s.contacts[i].finish(dt, substeps) || bounces
	}
	for i := range s.joints {
		s.joints[i].finish(step, dt)
	}
	for i := 0; len(s.joints) > 0 && i < is.Movable; i++ {
		is.Bodies[i].Move.Angular = rotationVector(is.Bodies[i].turn)
	}
	if !bounces {
		return
	}
	for pass := range iterations(len(s.contacts)) * min(step.passes, 2) {
		change := s.solveJoints(step, rigid)
		for i := range s.contacts {
			change += s.contacts[alternating(i, len(s.contacts), pass)].solve(forwards - pass%2*2)
		}
		if change < tolerance {
			break
		}
	}
	for i := range s.contacts {
		s.contacts[i].report()
	}
}
