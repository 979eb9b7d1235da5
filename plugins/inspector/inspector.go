// Package inspector looks into a running game: its times, its arenas and one entity's fields. It
// can hold the game, step it, and scrub back through the ticks that are kept.
//
// It works between ticks through the App's own API, and knows nothing of windows. What it
// shows is a [Report] of plain rows.
package inspector

import (
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// An Inspector belongs to the goroutine that ticks. The zero Inspector lets the game run.
type Inspector struct {
	// Held stops ticks. Unlike tnx.pause, the game cannot tell.
	Held bool
	// Selected is the entity whose fields are shown, or 0.
	Selected storage.Handle
	// Drawing is how long the draw hooks last took.
	Drawing time.Duration

	app *framework.App
	// present is the latest tick that has run, which is later than the App's while it is scrubbed back.
	present storage.Tick
	meter   meter
}

// Attach points the inspector at an App, such as the new one after a reload.
func (in *Inspector) Attach(app *framework.App) {
	in.Hide()
	in.app, in.present = app, app.Tick()
}

// Hide says that reports are no longer shown. It spares the game the cost of timing its
// zones, which the next Report starts again.
func (in *Inspector) Hide() {
	if in.meter.stop != nil {
		in.meter.stop()
	}
	in.meter = meter{}
}

// InPast reports whether the next tick has been run before.
func (in *Inspector) InPast() bool {
	in.present = max(in.present, in.app.Tick())
	return in.app.Tick() < in.present && !in.app.Online()
}

// Hold stops ticks, unless the game is online: the other peers would not wait.
func (in *Inspector) Hold() { in.Held = !in.app.Online() }

// Resume lets the game go on from the tick that is shown. Those after it are then played afresh.
func (in *Inspector) Resume() { in.Held, in.present = false, in.app.Tick() }

// Scrub holds the game, and moves it by some ticks, as far as those that are kept allow. The
// simulation is really at that tick. Fields that are not temporal do not go back.
func (in *Inspector) Scrub(ticks int) error {
	in.Hold()
	if !in.Held {
		return nil
	}
	in.InPast()
	oldest, now := in.app.Window()
	// A rewind publishes nothing, so it goes one tick further and runs that again.
	target := min(max(now+storage.Tick(ticks), oldest+1), in.present)
	if target < now {
		if err := in.app.Rewind(target - 1); err != nil {
			return err
		}
	}
	for in.app.Tick() < target {
		if err := in.app.Step(); err != nil {
			return err
		}
	}
	return nil
}
