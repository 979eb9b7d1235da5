package framework

import (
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

// Elapsed returns the ticks of game time so far: those in which the game was not paused.
func (a *App) Elapsed() storage.Tick { return a.timeline.now.elapsed }

// Time returns Elapsed in seconds.
func (a *App) Time() float64 { return float64(a.Elapsed()) / float64(a.game.Engine.TickRate) }

// Start runs tick 0, unless that has been done.
func (a *App) Start() error {
	if a.store.Tick() > 0 {
		return a.finishRestore()
	}
	a.recording.begin(a)
	a.timeline.record(-1, -1)
	return a.transact(func(a *App) error {
		if err := a.spawnScene("", false); err != nil {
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

// Step runs the next tick, after Start and Resimulate if need be. If it fails, the world is as
// the last tick left it.
func (a *App) Step() error {
	if err := a.Start(); err != nil {
		return err
	}
	if err := a.Resimulate(); err != nil {
		return err
	}
	began, redoing := time.Now(), a.Redoing()
	err := a.transact((*App).runSystems)
	if err == nil && !redoing {
		a.tickTime.add(time.Since(began))
	}
	return err
}

// Quit asks Run to return when the current tick ends.
func (a *App) Quit() {
	if !a.quitting {
		a.quitting, a.quitAt = true, a.Tick()
	}
}

// forgetQuit withdraws a request to stop that was made after the given tick.
func (a *App) forgetQuit(last storage.Tick) { a.quitting = a.quitting && a.quitAt <= last }

// Pause stops or restarts game time, from the next tick. Ticks go on, but only the
// Input phase and the systems marked WhilePaused run in them. Call it from a system:
// like any change made between ticks, one from outside is lost by a resimulation.
func (a *App) Pause(paused bool) { a.timeline.now.paused = paused }

// Paused reports what Pause last set.
func (a *App) Paused() bool { return a.timeline.now.paused }

// transact runs the body of a tick, then publishes it or discards it.
func (a *App) transact(body func(*App) error) (err error) {
	if a.inTick {
		return errInTick
	}
	outer, fresh := a.watch.beginTick(), a.store.Tick() > 0 && !a.Redoing()
	defer func() { a.watch.endTick(outer, fresh && err == nil) }()
	a.inTick, a.throwaways = true, a.throwaways[:0]
	clear(a.outputs.asked)
	err = body(a)
	if err == nil {
		err = a.commit()
	}
	a.closeSweepLogs()
	a.inTick = false
	tick := a.store.Tick()
	if err != nil {
		a.store.Discard()
		a.timeline.discard(tick - 1)
		a.resume(tick - 1)
		return err
	}
	if a.Redoing() {
		a.timeline.discardCosmetic()
	}
	a.store.Publish()
	oldest, _ := a.store.Window()
	a.timeline.record(tick, oldest)
	a.forgetInputs(oldest - 1) // Code between ticks may ask what changed in the oldest.
	a.applyCorrections()
	a.outputs.publishing = true
	defer func() { a.outputs.publishing = false }()
	return notify(a.registry.onPublish, a)
}

func (a *App) runSystems() error {
	now := &a.timeline.now
	paused, timed := now.paused, !a.Redoing()
	if !paused {
		now.elapsed++
	}
	physics := int(now.elapsed)%a.game.Engine.PhysicsInterval == 0
	for _, s := range a.schedule {
		if paused && !s.WhilePaused && s.Phase != Input || s.Phase == Physics && !physics || s.Idle != nil && s.Idle() {
			continue
		}
		if timed {
			s.zone.enter()
		}
		if err := s.Run(a); err != nil {
			return err
		}
	}
	a.watch.rest.Resume()
	return nil
}
