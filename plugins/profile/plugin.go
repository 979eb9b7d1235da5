// Package profile gives each mod a few values that last between plays, such as high
// scores, through tnx.profile.
//
// A script that reads its profile makes the simulation depend on it, so a profile
// is a table of simulation state: it is rolled back, checksummed and saved. Its file
// only supplies the table's first content, and then follows it:
//
//	DIR/MOD.json ─ load, Refresh ─▶ State("profile.MOD") ─ publish, close ─▶ DIR/MOD.json
package profile

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// statePrefix starts the name of each mod's profile.
const statePrefix = "profile."

// interval spares the disk a script that sets a value in every tick.
const interval = time.Second

// retryInterval follows a write that failed, which on Windows can hold up a tick for two seconds.
const retryInterval = 30 * time.Second

// Plugin adds tnx.profile. The zero value starts empty and keeps nothing.
type Plugin struct {
	// Dir holds a file for each mod that has a profile. It is created when needed.
	Dir string
	// ReadOnly starts from the files and never writes them.
	ReadOnly bool

	app   *framework.App // nil until the files have been read
	files []*file
	// faults is why some files could not be read. While it has any, none is written.
	faults diag.List
	// readAt is the tick after which the files were read, and newest the latest since.
	readAt, newest storage.Tick
	nextFlush      time.Time
	warned         bool
}

// Name returns "profile".
func (*Plugin) Name() string { return "profile" }

// Build adds the script functions, and arranges for the files to be read and written.
func (p *Plugin) Build(r *framework.Registry) error {
	r.Function(framework.Function{
		Name: "profile.get", Run: p.get, Doc: "Returns a copy of what the mod has kept under a key, or nil.",
		Params: []framework.Param{{Name: "key", Type: "string"}}, Returns: "any",
	})
	r.Function(framework.Function{
		Name: "profile.set", Run: p.set, Doc: "Keeps a value between plays. Nil removes the key.",
		Params: []framework.Param{{Name: "key", Type: "string"}, {Name: "value", Type: "any"}},
	})
	r.ExternalState(statePrefix)
	r.OnLoad(func(app *framework.App) error {
		p.open(app)
		return p.fault()
	})
	if p.Dir != "" {
		r.System(framework.System{Name: "profile", Phase: framework.Input, Run: p.reinstall})
	}
	if p.Dir != "" && !p.ReadOnly {
		r.OnPublish(p.published)
		r.OnClose(p.flush)
	}
	return nil
}

// Refresh replaces each mod's profile with its file, if it has one. Call it between
// ticks after restoring a saved game, whose copy may hold an older high score. An
// error is a diag.List, and means that no profile changed and none will be written.
func (p *Plugin) Refresh(app *framework.App) error {
	p.read(app)
	return p.fault()
}

// Inherit gives a restored world the profiles of the one whose place it takes, which are newer than
// both its own and the files. Call it before Start.
func (p *Plugin) Inherit(app, former *framework.App) {
	for i, m := range app.Game().Mods {
		latest := profile{new(state.Journal).NewTable()}
		if former.HasState(statePrefix+m.Name, false) {
			latest.replace(new(profileOf(former, m)))
		}
		profileOf(app, m).replace(&latest)
		if p.files == nil {
			continue
		}
		f := p.files[i]
		f.initial = &latest
		if content, err := encoded(latest); err != nil || !bytes.Equal(content, f.kept) {
			f.kept = nil // The former world has yet to write its last change.
		}
	}
}

// Empty reports whether no mod of a world has anything in its profile.
func Empty(app *framework.App) bool {
	return !slices.ContainsFunc(app.Game().Mods, func(m *schema.Mod) bool { return profileOf(app, m).table.Size() > 0 })
}

// Clear empties the profiles of a restored world, as for a save that is to be given to someone else. Call it
// before Start, on an App whose plugin has no Dir.
func Clear(app *framework.App) {
	for _, m := range app.Game().Mods {
		profileOf(app, m).replace(&profile{new(state.Journal).NewTable()})
	}
}

// open may be needed before OnLoad, by the top level of a script.
func (p *Plugin) open(app *framework.App) {
	if p.app == nil {
		p.read(app)
	}
}

func (p *Plugin) read(app *framework.App) {
	p.app, p.files, p.faults = app, nil, nil
	p.readAt, p.newest = app.Tick(), app.Tick()
	if p.Dir == "" {
		return
	}
	var files []*file
	for _, m := range app.Game().Mods {
		f := &file{path: filepath.Join(p.Dir, m.Name+".json"), live: profileOf(app, m)}
		if err := f.read(); err != nil {
			p.faults = append(p.faults, diag.From(err))
		}
		files = append(files, f)
	}
	if p.faults == nil {
		p.files = files
		p.install()
	}
}

func (p *Plugin) fault() error {
	if p.faults == nil {
		return nil
	}
	return p.faults
}

func (p *Plugin) install() {
	for _, f := range p.files {
		if f.initial != nil {
			f.live.replace(f.initial)
		}
	}
}

// reinstall repeats Refresh in the tick that follows it. A change made between ticks
// is undone with the next one, when that fails or is redone.
func (p *Plugin) reinstall(app *framework.App) error {
	if app.Tick() == p.readAt+1 {
		p.install()
	}
	return nil
}

// published passes over the earlier ticks of a resimulation, whose profiles are out of
// date. A failure to write does not end the game: it is tried again, and Close reports it.
func (p *Plugin) published(app *framework.App) error {
	p.newest = max(p.newest, app.Tick())
	if app.Tick() < p.newest || time.Now().Before(p.nextFlush) {
		return nil
	}
	err := p.flush()
	p.nextFlush = time.Now().Add(interval)
	if err != nil {
		p.nextFlush = time.Now().Add(retryInterval)
	}
	if err != nil && !p.warned {
		app.Log().Warn().Err(err).Str("hint", diag.From(err).Hint).Msg("the profile is not being kept")
	}
	p.warned = err != nil
	return nil
}

// Flush writes any change now, as before another App reads the files.
func (p *Plugin) Flush() error {
	if p.ReadOnly {
		return nil
	}
	return p.flush()
}

func (p *Plugin) flush() (err error) {
	if p.app.Tick() <= p.readAt {
		return nil // No tick has changed a profile, and a failed one may have undone Refresh.
	}
	for _, f := range p.files {
		err = errors.Join(err, f.write())
	}
	return err
}
