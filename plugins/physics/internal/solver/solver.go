// Package solver finds the impulses that keep touching bodies apart.
//
// It relaxes one contact at a time, starting from the load that each bore in the last
// step. An island is solved in up to three passes over the same rows:
//
//	approach  no gap may close past zero; this decides how far the bodies move
//	impact    those that arrived at speed stop or bounce; this decides how they leave
//	nudge     overlaps are eased apart, by moving the bodies and adding no energy
package solver

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Motion is a velocity or a displacement, with its turn about each axis of the world.
type Motion struct{ Linear, Angular geom.Vec }

// Over returns the displacement that a velocity makes in a time.
func (m Motion) Over(dt float64) Motion { return Motion{m.Linear.Scale(dt), m.Angular.Scale(dt)} }

// A Body is what the solver needs of one. The zero Body cannot be moved.
type Body struct {
	Velocity Motion
	// InverseMass is for each axis of the world, so that an axis can be locked.
	InverseMass    geom.Vec
	InverseInertia geom.Mat
	// Fall is what gravity has added to the velocity in this step.
	Fall geom.Vec
	// Move is the displacement in this step.
	Move Motion

	nudge Motion
}

// A Contact is a constraint between two bodies.
type Contact struct {
	A, B *Body
	shape.Manifold
	Friction, Restitution, Slop float64
	// Load is carried from step to step.
	Load Load
	// Impulse is the result along the normal, and Arm the centre of it, from A.
	Impulse float64
	Arm     geom.Vec
}

// A Solver holds scratch memory. The zero Solver is ready to use.
type Solver struct {
	patches []patch
	rows    []row
}

const (
	// tolerance is a change of speed too small to go on for.
	tolerance = 1e-5
	// An overlap closes by this part in a step, and no faster than maxNudge.
	nudgeShare, maxNudge = 0.25, 6.0
	nudgePasses          = 3
)

// rounds allows more to a small island, where they are cheap and an error would show.
func rounds(contacts int) int { return min(max(1024/contacts, 4), 16) }

// Solve settles one island: every contact of its bodies.
func (s *Solver) Solve(bodies []Body, contacts []*Contact, dt float64) {
	s.prepare(contacts, dt)
	for i := range s.patches {
		s.patches[i].warm()
	}
	s.relax()
	for i := range bodies {
		bodies[i].Move = bodies[i].Velocity.Over(dt)
	}
	impact, elastic := false, slices.ContainsFunc(contacts, func(c *Contact) bool { return c.Restitution > 0 })
	for i := range s.patches {
		impact = s.patches[i].arrive(dt, elastic) || impact
	}
	if impact {
		s.relax()
	}
	overlap := false
	for i := range s.patches {
		s.patches[i].report()
		overlap = s.patches[i].aimOut(dt) || overlap
	}
	if !overlap {
		return
	}
	for range nudgePasses {
		for i := range s.patches {
			p := &s.patches[i]
			p.press(&p.a.nudge, &p.b.nudge, forwards)
		}
	}
	for i := range bodies {
		b := &bodies[i]
		b.Move = Motion{b.Move.Linear.Along(b.nudge.Linear, dt), b.Move.Angular.Along(b.nudge.Angular, dt)}
	}
}

// relax goes there and back, row by row. In one direction only, the error that each step
// hands to the next would turn as well as shrink, and wind a tower up into a whirl.
func (s *Solver) relax() {
	for range rounds(len(s.patches)) {
		change := 0.0
		for i := range s.patches {
			p := &s.patches[i]
			change = max(change, p.rub()+p.press(&p.a.Velocity, &p.b.Velocity, forwards))
		}
		for i := len(s.patches) - 1; i >= 0; i-- {
			p := &s.patches[i]
			change = max(change, p.press(&p.a.Velocity, &p.b.Velocity, backwards)+p.rub())
		}
		if change < tolerance {
			return
		}
	}
}

// arrive keeps the load for the next step, and aims each point at the speed with which it
// should leave. It reports whether any has struck.
func (p *patch) arrive(dt float64, elastic bool) (struck bool) {
	// Slower than this, and than gravity makes it in settleTime, nothing bounces.
	const leastBounce, settleTime = 0.02, 0.04
	c := p.contact
	c.Load = p.load()
	fall := p.normal.Dot(p.a.Fall.Sub(p.b.Fall))
	threshold := leastBounce + float64(math.Abs(fall)*max(settleTime/dt, 2))
	for i := range p.points {
		r, gap := &p.points[i], max(c.Points[i].Gap, 0)
		switch r.target = 0; {
		case r.impulse == 0 && gap > c.Slop:
			r.target = math.Inf(-1)
		case elastic && r.closing < 0:
			// To stop a point that was parting, while others bounce, would add energy. So it may
			// close as fast as it parted, and has its own bounce in the next step.
			r.target = r.closing
		case r.impulse == 0 || r.closing <= threshold:
		case c.Restitution > 0:
			// A stored velocity is half a step's fall behind the true one. Allowing for
			// that and for the gap makes the height of a bounce independent of dt.
			lag := float64(fall / 2)
			speed := math.Sqrt(max(float64((r.closing-lag)*(r.closing-lag))+float64(2*fall*gap)/dt, 0))
			r.target, struck, c.Load = float64(c.Restitution*speed)+lag, true, Load{}
		case gap > c.Slop:
			struck, c.Load = true, Load{}
		}
	}
	return struck
}

func (p *patch) report() { p.contact.Impulse, p.contact.Arm = p.pressure() }

// aimOut readies the rows for the nudge, and reports whether any needs one.
func (p *patch) aimOut(dt float64) (overlap bool) {
	c := p.contact
	for i := range p.points {
		r := &p.points[i]
		depth := -(c.Points[i].Gap + r.speed(p.normal, &p.a.Move, &p.b.Move) + c.Slop)
		if r.impulse, r.target = 0, depth/dt; depth > 0 {
			r.target, overlap = min(nudgeShare*r.target, max(maxNudge, depth*maxNudge)), true
		}
	}
	return overlap
}
