// Package rollback decides which ticks of a world must be run again, and takes it back to before them.
//
// Late input or a correction makes a tick stale. Before the next tick, the store and the state beside
// it return to the end of the tick before the first stale one, and every tick since is run again.
// Package storage spares the chunks that cannot have been reached, and its documentation says how.
//
//	Invalidate, Correct ─▶ stale ─Resimulate─▶ Store.Redo ─▶ World.Rewound ─▶ Transact, up to the present
package rollback

import (
	"errors"

	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/storage"
)

// ErrInTick is returned by a call that is allowed only between ticks.
var ErrInTick = errors.New("framework: this cannot be done from inside a tick")

// A History runs a world's ticks as transactions, and can run them again.
type History struct {
	world *world.World
	// onRewind is called whenever the world has gone back to the end of a tick.
	onRewind func(storage.Tick)

	inTick bool
	// staleFrom is the first tick that must be redone, or 0 if none must.
	staleFrom storage.Tick
	// corrections are kept as inputs are, so that going further back does not lose them.
	corrections []correction
	outputs     outputs
}

// New returns the history of a world. It calls onRewind after a rewind, and after a tick that fails.
func New(w *world.World, onRewind func(last storage.Tick)) *History {
	return &History{world: w, onRewind: onRewind}
}

// InTick reports whether a tick is running.
func (h *History) InTick() bool { return h.inTick }

// Tick returns the tick that is running, or else the last.
func (h *History) Tick() storage.Tick {
	if h.inTick {
		return h.world.Last() + 1
	}
	return h.world.Last()
}

// Transact runs the body of a tick and commits it, or else discards it whole. If the tick stands, it
// then calls published.
func (h *History) Transact(body, published func() error) error {
	h.inTick = true
	h.world.Open()
	clear(h.outputs.asked)
	err := body()
	if err == nil {
		err = h.world.Commit()
	}
	h.inTick = false
	if err != nil {
		h.world.Discard()
		h.resume()
		return err
	}
	h.world.Publish()
	h.applyCorrections()
	h.outputs.publishing = true
	defer func() { h.outputs.publishing = false }()
	return published()
}

// Invalidate notes that a tick must be redone, if it has run.
func (h *History) Invalidate(tick storage.Tick) {
	if tick <= h.world.Last() && (h.staleFrom == 0 || tick < h.staleFrom) {
		h.staleFrom = tick
	}
}

// Rewind returns to the end of a tick in the window.
func (h *History) Rewind(tick storage.Tick) error {
	if h.inTick {
		return ErrInTick
	}
	if err := h.world.Store.Rewind(tick); err != nil {
		return err
	}
	h.rewound()
	return nil
}

func (h *History) rewound() {
	h.world.Rewound()
	if h.staleFrom > h.world.Last() {
		h.staleFrom = 0
	}
	h.resume()
}

// resume prepares to go on from the end of a tick that the world has gone back to.
func (h *History) resume() {
	h.applyCorrections()
	h.onRewind(h.world.Last())
}

// Resimulate redoes the stale ticks, if there are any, as far as their changes can have reached.
// step must run one through Transact.
func (h *History) Resimulate(step func() error) error {
	if h.staleFrom == 0 {
		return nil
	}
	return h.redo(h.staleFrom-1, true, step)
}

// Redo is Resimulate for every tick after one, in full.
func (h *History) Redo(from storage.Tick, step func() error) error {
	if h.staleFrom > 0 && from <= h.world.Last() {
		from = min(from, h.staleFrom-1)
	}
	return h.redo(from, false, step)
}

func (h *History) redo(from storage.Tick, partial bool, step func() error) error {
	if h.inTick {
		return ErrInTick
	}
	present := h.world.Last()
	if err := h.world.Store.Redo(from, partial); err != nil {
		return err
	}
	h.rewound()
	for h.world.Last() < present {
		if err := step(); err != nil {
			h.world.Store.Discard() // The error may be from after a publish, with chunks still asleep.
			h.resume()
			return err
		}
	}
	return nil
}
