package framework

import (
	"errors"
	"time"

	"github.com/tnxrun/tnx/storage"
)

// Tick returns the tick that is running, or else the last one that finished. It is
// -1 before Start.
func (a *App) Tick() storage.Tick {
	if a.inTick {
		return a.store.Tick()
	}
	return a.store.Tick() - 1
}

// Delta returns the length of a tick in seconds.
func (a *App) Delta() float64 { return 1 / float64(a.game.Engine.TickRate) }

// Time returns the seconds of game time at the current tick.
func (a *App) Time() float64 { return float64(a.Tick()) / float64(a.game.Engine.TickRate) }

// Start runs tick 0, unless that has been done.
func (a *App) Start() error {
	if a.store.Tick() > 0 {
		return nil
	}
	a.timeline.record(-1, -1)
	return a.transact(func(a *App) error {
		if err := a.spawnScene(""); err != nil {
			return err
		}
		for _, start := range a.registry.onStart {
			if err := start(a); err != nil {
				return err
			}
		}
		return nil
	})
}

// Step runs the next tick, after Start if need be. If it fails, the world is as
// the last tick left it.
func (a *App) Step() error {
	if err := a.Start(); err != nil {
		return err
	}
	began := time.Now()
	if err := a.transact((*App).runSystems); err != nil {
		return err
	}
	a.tickTime.add(time.Since(began))
	return nil
}

// Quit asks Run to return when the current tick ends.
func (a *App) Quit() { a.quitting = true }

// transact runs the body of a tick, then commits it or discards it.
func (a *App) transact(body func(*App) error) error {
	if a.inTick {
		return errors.New("framework: a tick cannot be run from inside another")
	}
	a.inTick = true
	err := body(a)
	if err == nil {
		err = a.finishDestroys()
	}
	a.inTick = false
	tick := a.store.Tick()
	if err != nil {
		a.store.Discard()
		a.timeline.discard(tick - 1)
		return err
	}
	a.store.Publish()
	oldest, _ := a.store.Window()
	a.timeline.record(tick, oldest)
	a.forgetInputs(oldest)
	for _, published := range a.registry.onPublish {
		err = errors.Join(err, published(a))
	}
	return err
}

func (a *App) runSystems() error {
	physics := int(a.store.Tick())%a.game.Engine.PhysicsInterval == 0
	began, spent := time.Now(), time.Duration(0)
	for _, s := range a.schedule {
		if s.Phase == Physics && !physics || s.idle() {
			continue
		}
		if err := s.Run(a); err != nil {
			return err
		}
		lap := time.Since(began) - spent
		s.runs, s.spent, spent = s.runs+1, s.spent+lap, spent+lap
	}
	return nil
}

// finishDestroys notifies of each destroyed entity, those destroyed meanwhile too.
func (a *App) finishDestroys() error {
	for e := range a.store.Destroyed {
		if err := notify(a.registry.onDestroy, e); err != nil {
			return err
		}
	}
	for e := range a.store.Destroyed {
		for _, release := range a.registry.onRelease {
			release(e)
		}
	}
	return nil
}
