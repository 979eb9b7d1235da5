package framework

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/saves"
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
		return nil, saves.Unreadable(name, "replay", err)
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
	if p := a.files.playback; p != nil {
		return Playback{p.Diverged, p.DivergedAt, p.ChangedMods}
	}
	return Playback{}
}

// SaveReplay writes the run up to the last tick, after Start and Resimulate if need be.
// It needs Options.Record. A replay holds input only: it cannot repeat what Correct did,
// or what Go code did to the world between ticks.
func (a *App) SaveReplay(w io.Writer) error {
	if a.files.recording == nil {
		return errors.New("framework: SaveReplay needs Options.Record")
	}
	return a.write(w, a.files.recording.Encode)
}
