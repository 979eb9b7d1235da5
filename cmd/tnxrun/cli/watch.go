package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/reload"
)

// A watchedRun is a run whose world is replaced as its mods are edited.
type watchedRun struct {
	*runner
	mods    []string
	session *reload.Session
	// built is the latest world to load, which becomes current if the session takes it.
	built, current world
	giveUp         func()
}

func (r *runner) newWatchedRun(mods []string) (*watchedRun, error) {
	// No edit to the mods would fix a save that cannot be read.
	return &watchedRun{runner: r, mods: mods}, r.readStart(&framework.Options{})
}

func (w *watchedRun) close() (warnings diag.List, err error) {
	if w.current.App != nil {
		warnings = w.current.Warnings()
	}
	if w.session != nil {
		err = w.session.Close()
	}
	return warnings, err
}

func (w *watchedRun) play(ctx context.Context) (_ world, err error) {
	ctx, w.giveUp = context.WithCancel(ctx)
	defer w.giveUp()
	config := reload.Config{Mods: w.mods, ModDirs: w.modDirs, Load: w.load, Report: w.report}
	if w.display != nil {
		config.Idle = w.display.Idle
	}
	w.session, err = reload.Open(config)
	if err != nil {
		return world{}, err
	}
	err = w.runWorlds(ctx, w, &w.current)
	return w.current, err
}

func (w *watchedRun) run(ctx context.Context, pace framework.Pace) error {
	return w.session.Run(ctx, pace)
}

func (w *watchedRun) named() []string { return w.mods }

func (w *watchedRun) adopt(next world) error {
	w.built = next
	w.session.Replace(next.App)
	return nil
}

func (w *watchedRun) load(running *framework.Save) (_ *framework.App, err error) {
	w.built, err = w.worldFrom(w.mods, running)
	return w.built.App, err
}

func (w *watchedRun) report(e reload.Event) {
	if w.beforeOutput != nil {
		w.beforeOutput()
	}
	log := w.log
	if e.App != nil && e.App.Tick() >= 0 {
		log = log.With().Int64("tick", int64(e.App.Tick())).Logger()
	}
	switch e.Kind {
	case reload.Loaded:
		w.switchWorld()
		log.Info().Msg("watching the mods for changes")
	case reload.Reloaded:
		w.switchWorld()
		log.Info().Msg("reloaded")
		if w.display != nil {
			w.display.Tell("Reloaded")
		}
	case reload.Replaced:
		w.switchWorld()
	case reload.Refused:
		w.showFailure(log, e.Err, "the edit was not applied, and the old code stays")
	case reload.Halted:
		// Unless asked to, a window waits for a fix only if there is a game, and someone playing it.
		if !w.watch && (w.limited || e.App == nil || e.App.Tick() < 0) {
			w.giveUp()
			return
		}
		w.showFailure(log, e.Err, "paused until the mods are fixed")
	case reload.Warned:
		log.Warn().Msg(e.Err.Error())
	}
}

func (w *watchedRun) switchWorld() {
	w.current = w.built
	w.show(w.current.Warnings())
	if w.display != nil {
		w.display.show(w.current)
		w.display.Tell("")
	}
}

func (w *watchedRun) showFailure(log zerolog.Logger, err error, outcome string) {
	faults := diagnostics(err)
	w.show(faults)
	log.Warn().Msg(outcome)
	if w.display != nil {
		first := max(slices.IndexFunc(faults, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }), 0)
		w.display.Alarm(strings.ToUpper(outcome[:1]) + outcome[1:] + ".\n" + faults[first].Render())
	}
}
