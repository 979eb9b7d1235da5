package framework

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Replay is a run that has been read from a file, for Options.Replay. It can start
// any number of Apps.
type Replay struct {
	// Seed is the one to run with. It starts as the recorded one.
	Seed uint64

	name string
	file format.Replay
	save *Save // nil for a start at tick 0
}

// ReadReplay reads what App.SaveReplay wrote. The error is a *diag.Diagnostic that
// calls the file by name.
func ReadReplay(r io.Reader, name string) (*Replay, error) {
	p := &Replay{name: name}
	if err := p.decode(r); err != nil {
		return nil, unreadable(name, "replay", err)
	}
	p.Seed = p.file.Seed
	return p, nil
}

func (p *Replay) decode(r io.Reader) error {
	if err := p.file.Decode(r); err != nil {
		return err
	}
	var start storage.Tick
	if len(p.file.Save) > 0 {
		p.save = &Save{name: p.name}
		if err := p.save.file.Decode(bytes.NewReader(p.file.Save)); err != nil {
			return fmt.Errorf("of the save that it starts from, %w", err)
		}
		start = p.save.file.Tick
	}
	if p.file.First != start {
		return errors.New("it is corrupted: its checksums do not begin where it starts")
	}
	return nil
}

// Ticks returns the first and the last that were recorded.
func (p *Replay) Ticks() (first, last storage.Tick) {
	return p.file.First, p.file.First + storage.Tick(len(p.file.Checksums)) - 1
}

// A Playback says how a replay compares with its recording.
type Playback struct {
	// Diverged reports that a tick has ended with another checksum, first at DivergedAt.
	Diverged   bool
	DivergedAt storage.Tick
	// ChangedMods names those that were added, removed or edited since the recording.
	ChangedMods []string
}

// Playback returns how Options.Replay has gone so far, or without one the zero value.
func (a *App) Playback() Playback {
	if a.playback == nil {
		return Playback{}
	}
	return a.playback.Playback
}

type playback struct {
	Playback
	replay *Replay
	tracks []track
	// changes describes each of ChangedMods.
	changes []string
}

// installProfile runs before the scripts load, whose top level may read the profile,
// and again after, since it may have written it.
func (p *playback) installProfile(a *App) error {
	if p == nil {
		return nil
	}
	saved, err := decodeTables([2][]byte{p.replay.file.Profile, {0}})
	if err == nil {
		_, err = saved.Restore(graph.World{
			Roots:  a.timeline.heaps(),
			Follow: func(h storage.Handle, _ bool) storage.Handle { return h },
			Claim: func(name string, _, _ bool) *heap.Table {
				if !strings.HasPrefix(name, profilePrefix) {
					return nil
				}
				return (*heap.Table)(a.State(name, false))
			},
		})
	}
	if err != nil {
		return unreadable(p.replay.name, "replay", fmt.Errorf("it is corrupted: %w", err))
	}
	return nil
}

func (a *App) startPlayback() error {
	p := a.playback
	mods, err := a.fingerprints()
	if err != nil {
		return err
	}
	if p.ChangedMods, p.changes = compareMods(p.replay.file.Mods, mods); len(p.changes) > 0 {
		d := diag.Warnf(diag.Pos{File: p.replay.name}, "the mods differ from those that it was recorded with")
		d.Notes = p.changes
		a.report(d)
	}
	for _, changes := range p.replay.file.Input {
		p.tracks = append(p.tracks, a.trackOf(changes))
	}
	a.registry.onPublish = append(a.registry.onPublish, p.published)
	return p.installProfile(a)
}

// published gives the next tick its input, and checks the one that has just ended.
func (p *playback) published(a *App) error {
	tick := a.Tick()
	for i, t := range p.tracks {
		if next := t.after(tick); next < len(t) && t[next].tick == tick+1 {
			if err := a.SetInput(tick+1, Player(i+1), t[next].controls); err != nil {
				return err
			}
		}
	}
	first, last := p.replay.Ticks()
	if p.Diverged || tick > last {
		return nil
	}
	sum := a.TickHash
	if p.replay.file.Version == 1 {
		sum = a.Checksum
	}
	got, want := sum(), p.replay.file.Checksums[tick-first]
	if got == want {
		return nil
	}
	p.Diverged, p.DivergedAt = true, tick
	d := diag.Errorf(diag.Pos{File: p.replay.name}, "the replay diverges at tick %d: the checksum is %016x, and was recorded as %016x", tick, got, want)
	if d.Notes = slices.Clone(p.changes); len(d.Notes) > 0 {
		return d.WithHint("play it with the mods that it was recorded with")
	}
	d.Notes = []string{"the mods are the same as when it was recorded"}
	return d.WithHint("leave out any --set and --seed; otherwise look for the cause with tnxrun verify")
}
