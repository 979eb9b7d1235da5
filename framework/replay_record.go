package framework

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/storage"
)

// A recording is a replay in the making. A nil one does nothing.
type recording struct {
	file format.Replay
	// start is the restored world that the run began with, if it did.
	start *format.Save
}

func (a *App) startRecording() (err error) {
	a.recording = &recording{file: format.Replay{Origin: a.origin()}}
	// First, so that no other plugin's error can cost it a tick.
	a.registry.onPublish = slices.Insert(a.registry.onPublish, 0, a.recording.published)
	a.recording.file.Mods, err = a.fingerprints()
	return err
}

// begin notes what the world starts from.
func (r *recording) begin(a *App) {
	if r == nil {
		return
	}
	root := a.timeline.roots[simulation]
	profile := root.Journal().NewTable()
	for name, table := range root.All() {
		if strings.HasPrefix(name.Text(), profilePrefix) {
			profile.Set(name, table)
		}
	}
	r.file.Profile = profile.AppendCanonical(nil)
	if a.options.Save != nil {
		// Not the file itself: the world has been fitted to these mods since.
		r.start, r.file.First = a.snapshot(), a.Tick()
	}
}

// keep drops what was recorded after a tick.
func (r *recording) keep(last storage.Tick) {
	r.file.Checksums = r.file.Checksums[:last+1-r.file.First]
	for i, changes := range r.file.Input {
		for len(changes) > 0 && changes[len(changes)-1].Tick > last {
			changes = changes[:len(changes)-1]
		}
		r.file.Input[i] = changes
	}
}

func (r *recording) published(a *App) error {
	tick, file := a.Tick(), &r.file
	r.keep(tick - 1)
	file.Checksums = append(file.Checksums, a.TickHash())
	for i, t := range a.tracks {
		if i == len(file.Input) {
			file.Input = append(file.Input, nil)
		}
		var held Controls
		if changes := file.Input[i]; len(changes) > 0 {
			held = changes[len(changes)-1].Controls
		}
		if now := t.at(tick); !maps.Equal(now, held) {
			file.Input[i] = append(file.Input[i], format.Change{Tick: tick, Controls: now})
		}
	}
	return nil
}

// SaveReplay writes the run up to the last tick, after Start and Resimulate if need be.
// It needs Options.Record. A replay holds input only: it cannot repeat what Correct did,
// or what Go code did to the world between ticks.
func (a *App) SaveReplay(w io.Writer) error {
	if a.recording == nil {
		return errors.New("framework: SaveReplay needs Options.Record")
	}
	if err := a.settle(); err != nil {
		return err
	}
	a.recording.keep(a.Tick())
	data, err := a.recording.encode()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func (r *recording) encode() (data []byte, err error) {
	file := r.file
	if r.start != nil {
		if file.Save, err = r.start.Encode(); err != nil {
			return nil, err
		}
	}
	return file.Encode()
}
