// Package inputlog keeps every player's input over the ticks that can still be redone. A player's
// input holds from the tick for which it is given until the next that has any. So do the seats.
// Commands are for one tick alone.
package inputlog

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/storage"
)

// A Control is framework.Control.
type Control struct {
	Name     string
	Min, Max float64
	Digital  bool
}

func (c Control) check(v float64) error {
	switch {
	case !(v >= c.Min && v <= c.Max):
		return fmt.Errorf("control %s is %v, outside its range of %v to %v", c.Name, v, c.Min, c.Max)
	case c.Digital && v != math.Floor(v):
		return fmt.Errorf("control %s is %v, and must be a whole number", c.Name, v)
	}
	return nil
}

// A Log is the input of all players. The zero Log has none, and no controls.
type Log struct {
	Controls []Control
	tracks   []track
	seatings []seating // in order of tick
	commands map[storage.Tick][]format.Command
}

// A track is one player's changes, in order of tick.
type track []format.Change

// after returns the index of the first change that is later than a tick.
func (t track) after(tick storage.Tick) int {
	i, _ := slices.BinarySearchFunc(t, tick+1, func(c format.Change, tick storage.Tick) int { return cmp.Compare(c.Tick, tick) })
	return i
}

// Players returns the number of the highest player that has been given any input.
func (l *Log) Players() int { return len(l.tracks) }

// At returns a player's controls that are not at rest in a tick, and whether they were given for that very tick.
func (l *Log) At(tick storage.Tick, player int) (controls map[string]float64, given bool) {
	if player < 1 || player > len(l.tracks) {
		return nil, false
	}
	t := l.tracks[player-1]
	if i := t.after(tick); i > 0 {
		return t[i-1].Controls, t[i-1].Tick == tick
	}
	return nil, false
}

// Set gives a player's input from a tick on, and reports whether that tick had other input. A control's
// owner may be left out of its name. An error means that nothing changed.
func (l *Log) Set(tick storage.Tick, player int, controls map[string]float64) (changed bool, err error) {
	checked := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(controls)) {
		c, err := l.control(name)
		if err == nil {
			err = c.check(controls[name])
		}
		if err != nil {
			return false, err
		}
		if controls[name] != 0 {
			checked[c.Name] = controls[name]
		}
	}
	for len(l.tracks) < player {
		l.tracks = append(l.tracks, nil)
	}
	before, given := l.At(tick, player)
	if t := &l.tracks[player-1]; given {
		(*t)[t.after(tick)-1].Controls = checked
	} else {
		*t = slices.Insert(*t, t.after(tick), format.Change{Tick: tick, Controls: checked})
	}
	return !maps.Equal(before, checked), nil
}

func (l *Log) control(name string) (Control, error) {
	var matches []Control
	var names []string
	for _, c := range l.Controls {
		names = append(names, c.Name)
		if c.Name == name || strings.HasSuffix(c.Name, ":"+name) {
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

// Forget drops the changes that no longer hold in the tick oldest or any after it.
func (l *Log) Forget(oldest storage.Tick) {
	l.forgetEvents(oldest)
	for i, t := range l.tracks {
		if stale := t.after(oldest) - 1; stale > 0 {
			l.tracks[i] = slices.Delete(t, 0, stale)
		}
	}
}

// Load takes its input from a file. It leaves out the values that no control can have any more.
func (l *Log) Load(input format.Input) {
	l.tracks = make([]track, len(input))
	for player, changes := range input {
		for _, change := range changes {
			kept := map[string]float64{}
			for _, c := range l.Controls {
				if v := change.Controls[c.Name]; v != 0 && c.check(v) == nil {
					kept[c.Name] = v
				}
			}
			l.tracks[player] = append(l.tracks[player], format.Change{Tick: change.Tick, Controls: kept})
		}
	}
}
