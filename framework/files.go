package framework

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/saves"
)

// files has the save or replay that an App starts from, and the replay that it records.
type files struct {
	saves.Game
	// carried is nil unless the App starts from a file.
	carried *load.Carried
	// restored is set from a restore until Start.
	restored  bool
	recording *saves.Recording
	playback  *saves.Playback
}

// adopt takes the seed and the settings from the file that an App starts from.
func (f *files) adopt(o *Options) error {
	adopt := func(name string, seed uint64, from format.Origin) {
		o.Seed = cmp.Or(o.Seed, seed)
		f.carried = &load.Carried{File: name, Set: from.Set, Arenas: from.Arenas}
	}
	switch s, p := o.Save, o.Replay; {
	case s != nil && p != nil:
		return errors.New("framework: an App cannot start from both a save and a replay")
	case s != nil:
		adopt(s.name, s.Seed, s.file.Origin)
	case p != nil:
		adopt(p.name, p.Seed, p.file.Origin)
		o.Save, f.playback = p.save, &saves.Playback{Name: p.name, File: &p.file}
	}
	return nil
}

// attach connects to the App's new world. It comes before OnLoad, where scripts may read a replay's external state.
func (f *files) attach(a *App) error {
	engine, set := a.Game().Engine, a.options.Set
	if f.carried != nil {
		set = slices.Concat(f.carried.Set, set)
	}
	f.Game = saves.Game{World: a.world, Inputs: &a.inputs, External: a.registry.external, Origin: format.Origin{
		Seed: a.Seed(), Set: load.WorthCarrying(set),
		Arenas: [2]int{engine.MaxRenderableEntities, engine.MaxCachedEntities - engine.MaxRenderableEntities},
	}}
	for _, m := range a.Game().Mods {
		f.Origin.Mods = append(f.Origin.Mods, format.Mod{Name: m.Name, Version: m.Version})
	}
	if f.playback == nil {
		return nil
	}
	return f.playback.InstallExternal(a.world)
}

// open starts the recording and the playback, and restores the save. It is the last step of loading.
func (f *files) open(a *App) (err error) {
	f.SimulationFiles = a.registry.simulationFiles
	if a.options.Record {
		f.recording, err = f.Record()
		if err != nil {
			return err
		}
	}
	if f.playback != nil {
		a.report(f.playback.Open(&f.Game))
		if err := f.playback.InstallExternal(a.world); err != nil {
			return err
		}
	}
	s := a.options.Save
	if s == nil {
		return nil
	}
	f.restored = true
	return f.Restore(saves.Source{Name: s.name, File: &s.file, Former: s.Former, AcceptLoss: a.options.AcceptLoss, ErrLoss: ErrLoss})
}

// play gives the next tick its input, and checks the one that has just ended.
func (f *files) play(a *App) error {
	if f.playback == nil {
		return nil
	}
	for player, controls := range f.playback.Input(a.Tick() + 1) {
		if err := a.SetInput(a.Tick()+1, Player(player), controls); err != nil {
			return err
		}
	}
	event := f.playback.Event(a.Tick() + 1)
	if err := cmp.Or(a.SetSeats(a.Tick()+1, Seats(event.Seats)), a.SetCommands(a.Tick()+1, commandsOf(event.Commands))); err != nil {
		return saves.Unreadable(f.playback.Name, "replay", fmt.Errorf("it is corrupted: %w", err))
	}
	return f.playback.Check(a.world)
}
