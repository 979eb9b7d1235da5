// Package preferences keeps what a player has chosen for one game on this machine, such as
// bindings and volumes. Unlike the profile it is not simulation state, so only client scripts
// and a plugin's output may depend on it.
//
// Each plugin that has preferences owns a section, which is any value that JSON can hold:
//
//	Get, Set ─ Store ─ publish, close ─▶ DIR/GAME/preferences.json
//
// A Store outlives an App, so a choice survives a reload, a load and joining a session even
// where nothing is written.
package preferences

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// interval spares the disk a slider that is being dragged. retryInterval follows a write that
// failed, which on Windows can hold up a tick for two seconds.
const interval, retryInterval = time.Second, 30 * time.Second

// Plugin gives an App its Store. The zero value starts empty and keeps nothing.
type Plugin struct {
	// Store should be the same for all the Apps of one run.
	Store *Store

	nextFlush time.Time
	warned    bool
}

// Name returns "preferences".
func (*Plugin) Name() string { return "preferences" }

// Build arranges for the Store to be written.
func (p *Plugin) Build(r *framework.Registry) error {
	if p.Store == nil {
		p.Store = &Store{}
	}
	r.OnPublish(p.published)
	r.OnClose(func() error { return p.Store.flush() })
	return nil
}

// published does not end the game if it cannot write: it tries again, and Close reports it.
func (p *Plugin) published(app *framework.App) error {
	if len(p.Store.changed) == 0 || time.Now().Before(p.nextFlush) {
		return nil
	}
	err := p.Store.flush()
	p.nextFlush = time.Now().Add(interval)
	if err != nil {
		p.nextFlush = time.Now().Add(retryInterval)
	}
	if err != nil && !p.warned {
		app.Log().Warn().Str("file", p.Store.path).Str("cause", diag.From(err).Message).Msg("the preferences are not being kept")
	}
	p.warned = err != nil
	return nil
}

// Of returns an App's Store, from OnLoad on. Without the Plugin it is a new one that keeps nothing.
func Of(app *framework.App) *Store {
	p, ok := framework.PluginOf[*Plugin](app)
	if !ok {
		return &Store{}
	}
	p.Store.log = *app.Log()
	if folder := Folder(p.Store.Dir, app.Game()); folder != "" {
		p.Store.open(filepath.Join(folder, fileName))
	}
	return p.Store
}

// Folder returns the folder in dir for a game's local files, or "" if dir is "". It has the name of the
// first of the game's mods that was asked for, so add-ons share the folder of the game that they change.
func Folder(dir string, game *schema.Game) string {
	first := slices.IndexFunc(game.Mods, func(m *schema.Mod) bool { return m.Named })
	if dir == "" || first < 0 {
		return ""
	}
	return filepath.Join(dir, game.Mods[first].Name)
}
