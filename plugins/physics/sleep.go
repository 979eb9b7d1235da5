package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// An island falls asleep when no point of it has moved faster than sleepSpeed for sleepTime.
// The speed is less for small bodies, as their slop is.
const sleepSpeed, sleepTime = 0.03, 0.5

// A footing is what an island has contacts with, besides itself.
type footing uint8

const (
	nothing footing = iota
	ground
	platform // something that moves, or has just been moved
)

func (b *body) footing() footing {
	if b.awake {
		return platform
	}
	return ground
}

// tire counts the steps for which a body has been still, and reports whether it could sleep.
// Only the ground or damping can take up momentum, so without either a body must have none.
func (w *world) tire(b *body, on footing) bool {
	if on == nothing && b.cells[slotLinearDamping] != 0 && b.motion == dynamic {
		on = ground
	}
	still := false
	switch on {
	case nothing:
		still = b.Move.Linear == geom.Vec{} && b.Move == solver.Motion{} && b.Velocity == solver.Motion{}
	case ground:
		still = b.Move.Linear.Len()+float64(b.Move.Angular.Len()*b.Radius()) < sleepSpeed*w.dt*b.slop/maxSlop
	}
	if !still {
		b.still = 0
		return false
	}
	needed := int32(math.Ceil(sleepTime / w.dt))
	b.still = min(b.still+1, needed)
	return b.still == needed || b.motion != dynamic
}

// wake adds a body to this step.
func (w *world) wake(b *body) {
	if !b.awake && b.block != nil {
		b.awake, b.still, w.awake = true, 0, append(w.awake, b)
		w.disordered = true
	}
}

// wakeSupported wakes whatever may be leaning on a body.
func (w *world) wakeSupported(b *body) {
	for _, t := range b.ties {
		if t.solid && t.other.motion == dynamic {
			w.wake(t.other)
		}
	}
}

// dropGone forgets the bodies that have left the store.
func (w *world) dropGone() {
	if len(w.gone) == 0 {
		return
	}
	for _, b := range w.gone {
		if b.page == nil {
			continue
		}
		w.wakeSupported(b)
		for len(b.ties) > 0 {
			t := b.ties[len(b.ties)-1]
			// Of one that was destroyed in an earlier tick, partFrom has told already.
			if t.touching && w.exists(b) && w.exists(t.other) {
				w.events = append(w.events, parting(ordered(b, t.other)))
			}
			w.untie(b, t.other)
		}
		w.strike(b)
	}
	w.awake = slices.DeleteFunc(w.awake, func(b *body) bool { return b.block == nil })
	w.gone = slices.Delete(w.gone, 0, len(w.gone))
}

// exists is true until the end of the tick that destroys a body's entity.
func (w *world) exists(b *body) bool {
	_, ok := w.app.Store().Lookup(b.handle)
	return ok
}

// admit wakes the bodies that are new, or that something else has written.
func (w *world) admit() error {
	var broken *body
	w.changed = slices.DeleteFunc(w.changed, func(b *body) bool {
		switch {
		case b.block == nil:
		case !b.block.chunk.Ticking().Has(int(b.lane)):
			return false
		case b.broken:
			if broken == nil || b.rank < broken.rank {
				broken = b
			}
		case b.page == nil:
			w.enrol(b)
			w.wake(b)
		case !b.awake && b.fingerprint != w.fingerprint(b):
			w.wake(b)
		}
		b.queued = false
		return true
	})
	if broken != nil {
		return w.blame(broken, broken.kind.checkEntity(broken.entity()))
	}
	return nil
}
