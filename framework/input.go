package framework

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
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

// A track is one player's input over time: the ticks at which it was given, in order.
type track []sample

type sample struct {
	tick     storage.Tick
	controls Controls
}

// after returns the index of the first sample that is later than tick.
func (t track) after(tick storage.Tick) int {
	i, _ := slices.BinarySearchFunc(t, tick+1, func(s sample, tick storage.Tick) int { return int(s.tick - tick) })
	return i
}

func (t track) at(tick storage.Tick) Controls {
	if i := t.after(tick); i > 0 {
		return t[i-1].controls
	}
	return nil
}

// Declared returns the controls that plugins have registered.
func (a *App) Declared() []Control { return a.registry.controls }

// Input returns a player's input in a tick, which the caller must not change. It
// reaches back one tick further than the rollback window.
func (a *App) Input(tick storage.Tick, player Player) Controls {
	if player < 1 || int(player) > len(a.tracks) {
		return nil
	}
	return a.tracks[player-1].at(tick)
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
	if oldest, newest := a.store.Window(); tick <= oldest {
		return &storage.WindowError{Tick: tick, Oldest: oldest + 1, Newest: newest}
	}
	checked := Controls{}
	for _, name := range slices.Sorted(maps.Keys(controls)) {
		c, err := a.control(name)
		if err != nil {
			return err
		}
		switch v := controls[name]; {
		case !(v >= c.Min && v <= c.Max):
			return fmt.Errorf("control %s is %v, outside its range of %v to %v", c.Name, v, c.Min, c.Max)
		case c.Digital && v != math.Floor(v):
			return fmt.Errorf("control %s is %v, and must be a whole number", c.Name, v)
		case v != 0:
			checked[c.Name] = v
		}
	}

	for len(a.tracks) < int(player) {
		a.tracks = append(a.tracks, nil)
	}
	t := &a.tracks[player-1]
	if !maps.Equal(t.at(tick), checked) {
		a.invalidate(tick)
	}
	if i := t.after(tick); i > 0 && (*t)[i-1].tick == tick {
		(*t)[i-1].controls = checked
	} else {
		*t = slices.Insert(*t, i, sample{tick, checked})
	}
	return nil
}

func (a *App) control(name string) (Control, error) {
	var matches []Control
	var names []string
	for _, c := range a.registry.controls {
		if names = append(names, c.Name); c.Name == name || strings.HasSuffix(c.Name, ":"+name) {
			matches = append(matches, c)
		}
	}
	switch len(matches) {
	case 0:
		return Control{}, diag.Errorf(diag.Pos{}, "there is no control %.80q", name).WithHint(diag.Suggest(name, names))
	case 1:
		return matches[0], nil
	}
	return Control{}, fmt.Errorf("control %q is ambiguous: write %q or %q", name, matches[0].Name, matches[1].Name)
}

// forgetInputs drops the samples that have been replaced by the given tick.
func (a *App) forgetInputs(oldest storage.Tick) {
	for i, t := range a.tracks {
		if stale := t.after(oldest) - 1; stale > 0 {
			a.tracks[i] = slices.Delete(t, 0, stale)
		}
	}
}
