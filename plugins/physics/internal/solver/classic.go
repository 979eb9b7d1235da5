package solver

import (
	"math"
	"slices"
)

// Classic solves an island's whole step at once. Old replays depend on its bits. It makes up to three passes over the same rows:
//
//	velocity    no gap may close past zero; this decides how far the bodies move
//	impact      those that arrived at speed stop or bounce; this decides how they leave
//	correction  overlaps are eased apart by split impulses, which move bodies and add no energy
//
// It holds scratch memory, and the zero Classic is ready to use.
type Classic struct {
	constraints []constraint
	rows        []row
}

const (
	// tolerance is a change of speed too small to go on for.
	tolerance = 1e-5
	// An overlap closes by this part in a step, and no faster than maxCorrection.
	correctionShare, maxCorrection = 0.25, 6.0
	correctionPasses               = 3
)

// iterations allows more to a small island, where they are cheap and an error would show.
func iterations(contacts int) int { return min(max(1024/contacts, 4), 16) }

// Solve takes one island, with every contact of its bodies, and sets their Velocity and Move.
func (s *Classic) Solve(bodies []Body, contacts []*Contact, dt float64) {
	s.prepare(contacts, dt)
	for i := range s.constraints {
		s.constraints[i].applyWarmStart()
	}
	s.iterate()
	for i := range bodies {
		bodies[i].Move = bodies[i].Velocity.Over(dt)
	}
	impact, elastic := false, slices.ContainsFunc(contacts, func(c *Contact) bool { return c.Restitution > 0 })
	for i := range s.constraints {
		impact = s.constraints[i].prepareImpact(dt, elastic) || impact
	}
	if impact {
		s.iterate()
	}
	overlap := false
	for i := range s.constraints {
		s.constraints[i].report()
		overlap = s.constraints[i].prepareCorrection(dt) || overlap
	}
	if !overlap {
		return
	}
	for range correctionPasses {
		for i := range s.constraints {
			p := &s.constraints[i]
			p.solveNormal(&p.a.spare, &p.b.spare, forwards)
		}
	}
	for i := range bodies {
		b := &bodies[i]
		b.Move = b.Move.along(b.spare, dt)
	}
}

// iterate solves the rows forwards and then backwards, until they converge.
// In one direction only, the error that each step hands to the next would rotate as well as
// shrink, and set a tower swaying in circles.
func (s *Classic) iterate() {
	for range iterations(len(s.constraints)) {
		change := 0.0
		for i := range s.constraints {
			p := &s.constraints[i]
			change = max(change, p.solveFriction()+p.solveNormal(&p.a.Velocity, &p.b.Velocity, forwards))
		}
		for i := len(s.constraints) - 1; i >= 0; i-- {
			p := &s.constraints[i]
			change = max(change, p.solveNormal(&p.a.Velocity, &p.b.Velocity, backwards)+p.solveFriction())
		}
		if change < tolerance {
			return
		}
	}
}

// prepareImpact keeps the impulses for the next step, and aims each point at the speed with which it
// should leave. It reports whether any has struck.
func (p *constraint) prepareImpact(dt float64, elastic bool) (struck bool) {
	c := p.contact
	c.WarmStart = p.warmStart()
	fall := p.normal.Dot(p.a.Gravity.Sub(p.b.Gravity))
	threshold := bounceThreshold(fall, dt)
	for i := range p.points {
		r, gap := &p.points[i], c.Points[i].Gap
		r.target = 0
		switch {
		case r.impulse == 0 && gap > c.Slop:
			// The point is out of reach, so it may close at any speed. The target is finite because
			// a locked row has a mass of 0, and infinity times that is NaN.
			r.target = -math.MaxFloat64
		case elastic && r.closing < 0:
			// To stop a point that was parting, while others bounce, would add energy. So it may
			// close as fast as it parted, and has its own bounce in the next step.
			r.target = r.closing
		case r.impulse == 0 || r.closing <= threshold:
		case c.Restitution > 0:
			lag := float64(fall / 2)
			r.target, struck, c.WarmStart = c.rebound(r.closing-lag, fall, gap, dt)+lag, true, WarmStart{}
		case gap > c.Slop:
			struck, c.WarmStart = true, WarmStart{}
		}
	}
	return struck
}

// bounceThreshold returns the speed below which nothing bounces. fall is what gravity adds to it in a step.
func bounceThreshold(fall, dt float64) float64 {
	const leastBounce, settleTime = 0.02, 0.04
	return leastBounce + float64(math.Abs(fall)*max(settleTime/dt, 2))
}

// rebound returns the speed after a bounce, given the true one as the step began. A stored velocity lags
// that by half of the last fall. Allowing for the lag and the gap makes the height independent of dt.
func (c *Contact) rebound(speed, fall, gap, dt float64) float64 {
	return float64(c.Restitution * math.Sqrt(max(float64(speed*speed)+float64(2*fall*max(gap, 0))/dt, 0)))
}

func (p *constraint) report() { p.contact.Impulse, p.contact.Arm = p.totalImpulse() }

// prepareCorrection readies the rows for position correction, and reports whether any needs one.
func (p *constraint) prepareCorrection(dt float64) (overlap bool) {
	c := p.contact
	for i := range p.points {
		r := &p.points[i]
		depth := -(c.Points[i].Gap + r.speed(p.normal, &p.a.Move, &p.b.Move) + c.Slop)
		r.impulse, r.target = 0, depth/dt
		if depth > 0 {
			r.target, overlap = min(correctionShare*r.target, max(maxCorrection, depth*maxCorrection)), true
		}
	}
	return overlap
}
