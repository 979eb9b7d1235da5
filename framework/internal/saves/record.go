package saves

import (
	"maps"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A Recording is a replay in the making.
type Recording struct {
	game *Game
	file format.Replay
	// start is the restored world that the run began with, if it did.
	start *format.Save
	// err is why the start could not be kept.
	err error
}

// Record returns an empty recording.
func (g *Game) Record() (r *Recording, err error) {
	r = &Recording{game: g, file: format.Replay{Origin: g.Origin}}
	r.file.Mods, err = g.Fingerprints()
	return r, err
}

// Begin notes what the world starts from: before tick 0, or after a restore.
func (r *Recording) Begin() {
	g := r.game
	root := (*state.Table)(g.Roots()[0])
	external := root.Journal().NewTable()
	for name, table := range root.All() {
		if g.external(name.Text()) {
			external.Set(name, table)
		}
	}
	r.file.External, r.err = format.Gather(external.WriteCanonical)
	r.file.First = max(g.Last(), 0)
	if g.Last() >= 0 && r.err == nil {
		// Not the file itself: the world has been fitted to these mods since.
		r.start, r.err = g.Snapshot()
	}
}

// truncate drops what was recorded after a tick.
func (r *Recording) truncate(last storage.Tick) {
	r.file.Checksums = r.file.Checksums[:last+1-r.file.First]
	for n := len(r.file.Events); n > 0 && r.file.Events[n-1].Tick > last; n-- {
		r.file.Events = r.file.Events[:n-1]
	}
	for i, changes := range r.file.Input {
		for len(changes) > 0 && changes[len(changes)-1].Tick > last {
			changes = changes[:len(changes)-1]
		}
		r.file.Input[i] = changes
	}
}

// Add records the tick that has just ended, in the place of any earlier run of it.
func (r *Recording) Add() {
	tick, file := r.game.Last(), &r.file
	r.truncate(tick - 1)
	file.Checksums = append(file.Checksums, r.game.TickHash())
	seats := format.UsualSeats(1)
	if n := len(file.Events); n > 0 {
		seats = file.Events[n-1].Seats
	}
	if commands := r.game.Inputs.Commands(tick); tick > file.First && (len(commands) > 0 || r.game.Now.Seats != seats) {
		file.Events = append(file.Events, format.Event{Tick: tick, Seats: r.game.Now.Seats, Commands: commands})
	}
	for i := range r.game.Inputs.Players() {
		if i == len(file.Input) {
			file.Input = append(file.Input, nil)
		}
		var held map[string]float64
		if changes := file.Input[i]; len(changes) > 0 {
			held = changes[len(changes)-1].Controls
		}
		if now, _ := r.game.Inputs.At(tick, i+1); !maps.Equal(now, held) {
			file.Input[i] = append(file.Input[i], format.Change{Tick: tick, Controls: now})
		}
	}
}

// Encode returns the file, up to the last tick.
func (r *Recording) Encode() (data []byte, err error) {
	if r.err != nil {
		return nil, r.err
	}
	r.truncate(r.game.Last())
	file := r.file
	if r.start != nil {
		file.Save, err = r.start.Encode()
		if err != nil {
			return nil, err
		}
	}
	return file.Encode()
}
