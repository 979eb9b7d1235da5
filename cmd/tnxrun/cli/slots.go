package cli

import (
	"context"
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/plugins/slots"
)

// localFiles is what the worlds of one run, or of one test, share. With the zero value each has
// its own, in memory, and none can load a slot.
type localFiles struct {
	preferences *preferences.Store
	slots       *slots.Store
	// successor, unless it is nil, takes the world that a script has loaded from a slot.
	successor *world
}

func newLocalFiles(dir string) localFiles {
	return localFiles{&preferences.Store{Dir: dir}, &slots.Store{Dir: dir}, &world{}}
}

// openLocalFiles settles where the player's own files are kept. A replay must neither change nor depend on them.
func (r *runner) openLocalFiles() {
	if r.replay == "" {
		r.local = newLocalFiles(r.profile)
	}
}

func (r *runner) newSlots(mods []string) *slots.Plugin {
	p := &slots.Plugin{Store: r.local.slots, Joined: r.joining}
	if r.local.successor != nil {
		p.Load = func(save *framework.Save, acceptLoss bool) error {
			loader := *r
			loader.seed, loader.acceptLoss = 0, r.acceptLoss || acceptLoss // The seed is the slot's.
			next, err := loader.worldFrom(mods, save)
			if err == nil {
				*r.local.successor = next
			}
			return err
		}
	}
	return p
}

// hasSuccessor reports whether a script has loaded a slot, and that world has yet to take over.
func (l localFiles) hasSuccessor() bool { return l.successor != nil && l.successor.App != nil }

// takeSuccessor returns the loaded world, with the profile of the one that it follows, which is newer than the slot's.
func (l localFiles) takeSuccessor(former world) (next world) {
	next, *l.successor = *l.successor, world{}
	next.profile.Inherit(next.App, former.App)
	return next
}

// dropSuccessor is for a run that ends in the tick that loads a slot.
func (l localFiles) dropSuccessor() error {
	if !l.hasSuccessor() {
		return nil
	}
	defer func() { *l.successor = world{} }()
	return l.successor.Close()
}

// A localRun is a run with no other peers.
type localRun interface {
	// run is App.Run for the current world, and adopt closes that for another.
	run(context.Context, framework.Pace) error
	adopt(world) error
}

// runThroughLoads runs the current world, and then each that a script loads. The pace's ticks are counted over all of them.
func (r *runner) runThroughLoads(ctx context.Context, game localRun, current *world) error {
	pace, finish := r.pace()
	defer finish()
	pace = r.withBot(pace, current)
	for {
		ticks, switching, err := r.runUntilSwitch(ctx, game, current, pace)
		if !switching || err != nil {
			return errors.Join(err, r.local.dropSuccessor())
		}
		if pace.Ticks > 0 {
			pace.Ticks = max(pace.Ticks-ticks, 0)
		}
		if r.record != "" {
			r.log.Info().Msg("a slot was loaded, so the recording starts again from there")
		}
		if err := game.adopt(r.local.takeSuccessor(*current)); err != nil {
			return err
		}
	}
}

// runUntilSwitch returns how many ticks have run, and whether it stopped to leave the world for another.
func (r *runner) runUntilSwitch(ctx context.Context, game localRun, current *world, pace framework.Pace) (ticks int, switching bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	afterTick := pace.AfterTick
	pace.AfterTick = func() {
		if afterTick != nil {
			afterTick()
		}
		ticks++
		if r.local.hasSuccessor() && !current.Quitting() {
			switching = true
			stop()
		}
	}
	err = game.run(ctx, pace)
	return ticks, switching, err
}
