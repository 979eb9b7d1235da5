package cli

import (
	"context"
	"errors"

	"github.com/tnxrun/tnx/framework"
)

// A localRun is a run with no other peers.
type localRun interface {
	named() (mods []string)
	// run is App.Run for the current world, and adopt closes that for another.
	run(context.Context, framework.Pace) error
	adopt(world) error
}

// runWorlds runs the current world, and then each that a script loads from a slot. Between them it plays
// any session that the player chooses in the lobby. The pace's ticks are counted over all the worlds.
func (r *runner) runWorlds(ctx context.Context, game localRun, current *world) error {
	pace, finish := r.pace()
	defer finish()
	pace = r.withLobby(r.withBot(pace, current), current)
	for {
		ticks, switching, err := r.runUntilSwitch(ctx, game, current, pace)
		if !switching || err != nil {
			return errors.Join(err, r.local.dropSuccessor())
		}
		if pace.Ticks > 0 {
			pace.Ticks = max(pace.Ticks-ticks, 0)
		}
		ended := false
		if r.local.hasSuccessor() {
			err = r.enterSlot(game, *current)
		} else {
			ended, err = r.playChoice(ctx, game, *current)
		}
		if ended || err != nil {
			return err
		}
	}
}

func (r *runner) enterSlot(game localRun, former world) error {
	if r.record != "" {
		r.log.Info().Msg("a slot was loaded, so the recording starts again from there")
	}
	return game.adopt(r.local.takeSuccessor(former))
}

// runUntilSwitch returns how many ticks have run, and whether it stopped to leave the world for another.
func (r *runner) runUntilSwitch(ctx context.Context, game localRun, current *world, pace framework.Pace) (ticks int, switching bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	beforeTick, afterTick := pace.BeforeTick, pace.AfterTick
	if r.lobby != nil {
		pace.BeforeTick = func() (bool, error) {
			if r.lobby.Choice != nil {
				switching = true
				stop()
				return false, nil
			}
			return beforeTick()
		}
	}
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
