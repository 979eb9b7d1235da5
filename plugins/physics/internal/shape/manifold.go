package shape

import "github.com/tnxrun/tnx/systems/geom"

// An Approach says how a shape B moves against a shape A in one step.
type Approach struct {
	// Move is B's displacement, less A's.
	Move geom.Vec
	// Margin is the gap that they may close by other means, such as turning.
	Margin float64
	// Slop is an overlap too small to matter.
	Slop float64
	// Free has 1 on each axis of the world along which either can be pushed.
	Free geom.Vec
	// Seed picks a direction for spheres with one centre.
	Seed uint64
	// Mask is that of a Region.
	Mask uint32
	// SkipOneWay leaves out the pieces that are solid from one side only.
	SkipOneWay bool
	// Foothold is how deep a shape may be in a one-way piece, and still be held up by it.
	Foothold float64
	// Beside has the shapes that make one surface with A, as the tiles of a floor do, or with B if BesideB is set.
	Beside  []*Shape
	BesideB bool
}

// A Manifold is where two shapes touch.
type Manifold struct {
	// Normal points from A to B.
	Normal geom.Vec
	// At is the part of the step before they meet, and Apart is B's centre less A's then.
	At     float64
	Apart  geom.Vec
	Count  int
	Points [4]Point
}

// A Point is one place of contact.
type Point struct {
	// Arm is the place, from A's centre.
	Arm geom.Vec
	// Gap is the distance along the normal at the start of the step, negative in an overlap.
	Gap float64
}

// Collide fills m, and reports whether the shapes can touch in the step. Both must be Basic.
func (m *Manifold) Collide(a, b *Shape, how *Approach) bool {
	m.Count = 0
	switch {
	case b.Kind == Sphere:
		m.collideSphere(a, b, how.Move, how)
	case a.Kind == Sphere:
		m.collideSphere(b, a, how.Move.Neg(), how)
		m.flip()
	default:
		collideBoxes(m, a, b, how)
	}
	return m.Count > 0
}

// Gap returns the least of the points' gaps.
func (m *Manifold) Gap() float64 {
	gap := m.Points[0].Gap
	for _, p := range m.Points[1:m.Count] {
		gap = min(gap, p.Gap)
	}
	return gap
}

// Middle returns the mean of the points' arms.
func (m *Manifold) Middle() (arm geom.Vec) {
	for _, p := range m.Points[:m.Count] {
		arm = arm.Along(p.Arm, 1/float64(m.Count))
	}
	return arm
}

// flip exchanges A and B.
func (m *Manifold) flip() {
	for i := range m.Points[:m.Count] {
		m.Points[i].Arm = m.Points[i].Arm.Sub(m.Apart)
	}
	m.Normal, m.Apart = m.Normal.Neg(), m.Apart.Neg()
}
