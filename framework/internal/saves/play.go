package saves

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Playback feeds a world the input of a replay, and checks each tick against it.
type Playback struct {
	Name string
	File *format.Replay
	// Diverged and the rest of this group are as in framework.Playback.
	Diverged    bool
	DivergedAt  storage.Tick
	ChangedMods []string

	// changes describes each of ChangedMods.
	changes []string
	input   inputlog.Log
}

// InstallExternal gives a world the external state that the recording began with. It is needed before the
// scripts load, whose top level may read that, and again after, since it may have written it.
func (p *Playback) InstallExternal(w *world.World) error {
	saved, err := decodeTables([2][]byte{p.File.External, {0}})
	if err == nil {
		_, err = saved.Restore(graph.World{
			Roots:  w.Roots(),
			Follow: func(h storage.Handle, _ bool) storage.Handle { return h },
			Claim:  func(name string, _, _ bool) *heap.Table { return (*heap.Table)(w.State(name, false)) },
		})
	}
	if err != nil {
		return Unreadable(p.Name, "replay", fmt.Errorf("it is corrupted: %w", err))
	}
	return nil
}

// Open prepares to play in a game that has loaded. Its error may be only a warning.
func (p *Playback) Open(g *Game) error {
	mods, err := g.Fingerprints()
	if err != nil {
		return err
	}
	p.input.Controls = g.Inputs.Controls
	p.input.Load(p.File.Input)
	p.ChangedMods, p.changes = g.compareMods(p.File.Mods, mods)
	if len(p.changes) == 0 {
		return nil
	}
	d := diag.Warnf(diag.Pos{File: p.Name}, "the mods differ from those that it was recorded with")
	d.Notes = p.changes
	return d
}

// Input yields each player whose input changes in a tick, and to what.
func (p *Playback) Input(tick storage.Tick) iter.Seq2[int, map[string]float64] {
	return func(yield func(int, map[string]float64) bool) {
		for player := 1; player <= p.input.Players(); player++ {
			if controls, given := p.input.At(tick, player); given && !yield(player, controls) {
				return
			}
		}
	}
}

// Event returns the seats and the commands of a tick.
func (p *Playback) Event(tick storage.Tick) format.Event {
	events := p.File.Events
	i, exact := slices.BinarySearchFunc(events, tick, func(e format.Event, tick storage.Tick) int { return cmp.Compare(e.Tick, tick) })
	switch {
	case exact:
		return events[i]
	case i > 0:
		return format.Event{Seats: events[i-1].Seats}
	}
	return format.Event{Seats: format.UsualSeats(1)}
}

// Check returns an error for the first tick that does not end as it was recorded.
func (p *Playback) Check(w *world.World) error {
	tick, sum := w.Last(), w.TickHash
	if p.Diverged || int(tick-p.File.First) >= len(p.File.Checksums) {
		return nil
	}
	if p.File.Version == 1 {
		sum = w.Checksum
	}
	got, want := sum(), p.File.Checksums[tick-p.File.First]
	if got == want {
		return nil
	}
	p.Diverged, p.DivergedAt = true, tick
	d := diag.Errorf(diag.Pos{File: p.Name}, "the replay diverges at tick %d: the checksum is %016x, and was recorded as %016x", tick, got, want)
	if len(p.changes) > 0 {
		d.Notes = slices.Clone(p.changes)
		return d.WithHint("play it with the mods that it was recorded with")
	}
	d.Notes = []string{"the mods are the same as when it was recorded"}
	return d.WithHint("leave out any --set and --seed; otherwise look for the cause with tnxrun verify")
}
