package framework

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/load"
)

// files is an App's dealings with saves and replays.
type files struct {
	// carried is nil unless the App starts from a file.
	carried *load.Carried
	// restored is set from a restore until Start.
	restored  bool
	recording *recording
	playback  *playback
}

// adoptOrigin takes the seed and the settings from the file that the App starts from.
func (a *App) adoptOrigin() error {
	adopt := func(name string, seed uint64, from format.Origin) {
		a.options.Seed = cmp.Or(a.options.Seed, seed)
		a.carried = &load.Carried{File: name, Set: from.Set, Arenas: from.Arenas}
	}
	switch s, p := a.options.Save, a.options.Replay; {
	case s != nil && p != nil:
		return errors.New("framework: an App cannot start from both a save and a replay")
	case s != nil:
		adopt(s.name, s.Seed, s.file.Origin)
	case p != nil:
		adopt(p.name, p.Seed, p.file.Origin)
		a.options.Save, a.playback = p.save, &playback{replay: p}
	}
	return nil
}

// origin returns what another App needs in order to start as this one did.
func (a *App) origin() format.Origin {
	engine, set := a.game.Engine, a.options.Set
	if a.carried != nil {
		set = slices.Concat(a.carried.Set, set)
	}
	o := format.Origin{
		Seed: a.Seed(), Set: load.WorthCarrying(set),
		Arenas: [2]int{engine.MaxRenderableEntities, engine.MaxCachedEntities - engine.MaxRenderableEntities},
	}
	for _, m := range a.game.Mods {
		o.Mods = append(o.Mods, format.Mod{Name: m.Name, Version: m.Version})
	}
	return o
}

// openFiles is the last step of loading.
func (a *App) openFiles() error {
	if a.options.Record {
		if err := a.startRecording(); err != nil {
			return err
		}
	}
	if a.playback != nil {
		if err := a.startPlayback(); err != nil {
			return err
		}
	}
	if a.options.Save != nil {
		return a.restore(a.options.Save)
	}
	return nil
}
