package framework

import (
	"fmt"

	"github.com/tnxrun/tnx/storage"
)

// MaxPlayers is the highest Player.
const MaxPlayers = 64

// A Player is numbered from 1.
type Player int

// A Control is one number of a player's input, such as a button or an axis.
type Control struct {
	// Name is "owner:name", where the owner is a mod or a plugin.
	Name string
	// Min and Max bound the value, which is 0 at rest.
	Min, Max float64
	// Digital means that the value is always a whole number.
	Digital bool
}

// Controls is one player's input in one tick: a value for each control that is not
// at rest, by name.
type Controls map[string]float64

// Declared returns the controls that plugins have registered.
func (a *App) Declared() []Control { return a.registry.controls }

// Input returns a player's input in a tick, which the caller must not change. It
// reaches back one tick further than the rollback window.
func (a *App) Input(tick storage.Tick, player Player) Controls {
	controls, _ := a.inputs.At(tick, int(player))
	return controls
}

// SetInput gives a player's input from a tick on. It holds until the next tick that
// has one, which is how a remote player's is predicted. A control's owner may be
// left out of its name when that is not ambiguous.
//
// If the tick has run already with other input, the next Resimulate or Step redoes
// it. An error means that nothing changed.
func (a *App) SetInput(tick storage.Tick, player Player, controls Controls) error {
	if player < 1 || player > MaxPlayers {
		return fmt.Errorf("there is no player %d: they are numbered from 1 to %d", player, MaxPlayers)
	}
	if err := a.checkInputTick(tick); err != nil {
		return err
	}
	changed, err := a.inputs.Set(tick, int(player), controls)
	if changed {
		a.history.Invalidate(tick)
	}
	return err
}

func (a *App) checkInputTick(tick storage.Tick) error {
	if oldest, newest := a.Window(); tick <= oldest {
		return &storage.WindowError{Tick: tick, Oldest: oldest + 1, Newest: newest}
	}
	return nil
}
