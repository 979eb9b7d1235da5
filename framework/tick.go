package framework

import (
	"time"

	"github.com/tnxrun/tnx/framework/internal/rollback"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/storage"
)

// Tick returns the tick that is running, or else the last one that finished. It is
// -1 before Start.
func (a *App) Tick() storage.Tick { return a.history.Tick() }

// Delta returns the length of a tick in seconds.
func (a *App) Delta() float64 { return 1 / float64(a.Game().Engine.TickRate) }

// Elapsed returns the ticks of game time so far: those in which the game was not paused.
func (a *App) Elapsed() storage.Tick { return a.world.Now.Elapsed }

// Time returns Elapsed in seconds.
func (a *App) Time() float64 { return float64(a.Elapsed()) / float64(a.Game().Engine.TickRate) }

// Start runs tick 0, unless that has been done.
func (a *App) Start() error {
	restored := a.files.restored
	if a.world.Last() >= 0 && !restored {
		return nil
	}
	if a.history.InTick() {
		return rollback.ErrInTick
	}
	// What has been done to a restored world since loading, such as bringing the profile up to date, joins its tick.
	a.files.restored = false
	a.world.Begin()
	if a.files.recording != nil {
		a.files.recording.Begin()
	}
	if restored {
		return a.published()
	}
	return a.transact(func() error {
		if err := a.world.Populate(); err != nil {
			return err
		}
		return world.Notify(a.registry.onStart, a)
	})
}

// bringUpToDate starts the game, and redoes the ticks that are stale.
func (a *App) bringUpToDate() error {
	if err := a.Start(); err != nil {
		return err
	}
	return a.Resimulate()
}

// Step runs the next tick, after Start and Resimulate if need be. If it fails, the world is as
// the last tick left it.
func (a *App) Step() error {
	if err := a.bringUpToDate(); err != nil {
		return err
	}
	if err := a.peer.deliver(); err != nil {
		return err
	}
	began, redoing := time.Now(), a.Redoing()
	err := a.runTick()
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

// Pause stops or restarts game time, from the next tick. Ticks go on, but only the
// Input phase and the systems marked WhilePaused run in them. Call it from a system:
// like any change made between ticks, one from outside is lost by a resimulation.
func (a *App) Pause(paused bool) { a.world.Now.Paused = paused }

// Paused reports what Pause last set.
func (a *App) Paused() bool { return a.world.Now.Paused }

func (a *App) runTick() error { return a.transact(a.runSystems) }

// transact runs and times a tick.
func (a *App) transact(body func() error) (err error) {
	if a.history.InTick() {
		return rollback.ErrInTick
	}
	a.redone = a.Redoing()
	outer, fresh := a.watch.beginTick(), a.world.Last() >= 0 && !a.Redoing()
	defer func() { a.watch.endTick(outer, fresh && err == nil) }()
	return a.history.Transact(body, a.published)
}

// published is called after each tick that succeeds.
func (a *App) published() error {
	a.peer.kept = len(a.peer.outbox)
	oldest, _ := a.Window()
	a.inputs.Forget(oldest - 1) // Code between ticks may ask what changed in the oldest.
	if a.files.recording != nil {
		a.files.recording.Add() // First, so that no plugin's error can cost it a tick.
	}
	if err := world.Notify(a.registry.onPublish, a); err != nil {
		return err
	}
	return a.files.play(a)
}

func (a *App) runSystems() error {
	now := &a.world.Now
	paused, timed := now.Paused, !a.Redoing()
	if !paused {
		now.Elapsed++
	}
	for _, start := range [...]func() error{a.world.AnnounceLateSpawns, a.world.ApplyEdits, a.seatPlayers, a.runCommands} {
		if err := start(); err != nil {
			return err
		}
	}
	physics := int(now.Elapsed)%a.Game().Engine.PhysicsInterval == 0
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
