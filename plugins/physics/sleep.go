package physics

import (
	"math"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// An island falls asleep when no point of it has moved faster than sleepSpeed for sleepTime.
// The speed is less for small bodies, as their slop is.
const sleepSpeed, sleepTime = 0.03, 0.5

// A support is what an island has contacts with, besides itself.
type support uint8

const (
	unsupported support = iota
	ground
	platform // something that moves, or has just been moved
)

// updateSleepTimer counts the steps for which a body has been still, and reports whether it could sleep.
// Only the ground or damping can take up momentum, so without either a body must have none.
func (b *body) updateSleepTimer(e *env, on support) bool {
	if on == unsupported && b.cells[slotLinearDamping] != 0 && b.Motion == broad.Dynamic {
		on = ground
	}
	still := false
	switch on {
	case unsupported:
		still = b.Move.Linear == geom.Vec{} && b.Move == solver.Motion{} && b.Velocity == solver.Motion{}
	case ground:
		still = b.Move.Linear.Len()+float64(b.Move.Angular.Len()*b.Radius()) < sleepSpeed*e.dt*b.slop/maxSlop
	}
	if !still {
		b.stillSteps = 0
		return false
	}
	needed := int32(math.Ceil(sleepTime / e.dt))
	b.stillSteps = min(b.stillSteps+1, needed)
	return b.stillSteps == needed || b.Motion != broad.Dynamic
}
