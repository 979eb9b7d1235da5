// Package solver finds the impulses that keep touching bodies apart and joined ones together.
//
// It solves one constraint at a time, over and over, warm started from the impulses of the last
// step. [Soft] does so in substeps, and [Classic] for a whole step at once.
package solver

import (
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Motion is a velocity or a displacement, with its turn about each axis of the world.
type Motion struct{ Linear, Angular geom.Vec }

// Over returns the displacement that a velocity makes in a time.
func (m Motion) Over(dt float64) Motion { return Motion{m.Linear.Scale(dt), m.Angular.Scale(dt)} }

func (m Motion) along(n Motion, s float64) Motion {
	return Motion{m.Linear.Along(n.Linear, s), m.Angular.Along(n.Angular, s)}
}

func (m Motion) dot(n Motion) float64 { return m.Linear.Dot(n.Linear) + m.Angular.Dot(n.Angular) }

// A Body is what the solver needs of one. The zero Body cannot be moved.
type Body struct {
	Velocity Motion
	// InverseMass is for each axis of the world, so that an axis can be locked.
	InverseMass    geom.Vec
	InverseInertia geom.Mat
	// Gravity is what gravity has added to the velocity in this step.
	Gravity geom.Vec
	// Move is the displacement in this step.
	Move Motion

	// spare is Classic's correction, and Soft's velocity a substep ago.
	spare Motion
	// In an island with joints, turn is the rotation so far, and turnedInertia is InverseInertia after it.
	turn          geom.Quat
	turnedInertia geom.Mat
	// shares adds up the part of each of its joints' corrections that falls to it.
	shares float64
}

// A Contact is a constraint between two bodies.
type Contact struct {
	A, B *Body
	shape.Manifold
	Friction, Restitution, Slop float64
	// WarmStart is carried from step to step.
	WarmStart WarmStart
	// Impulse is the result along the normal, and Arm the centre of it, from A.
	Impulse float64
	Arm     geom.Vec
}
