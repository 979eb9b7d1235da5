package tilemap

import (
	"image"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// Plugin reads the maps that the mods name. The zero value is ready to add to an App. It adds
// nothing at all to a game with no map.
type Plugin struct {
	app     *framework.App
	bodies  *physics.Plugin // nil without physics
	library *asset.Library[*Map]
	// maps has them all in load order, and scenes the one of each scene that has one.
	maps   []*Map
	scenes map[string]placement
	// listed has the names that have been gathered from them.
	listed map[*nameKind][]string
	changes
}

// A placement is a map in a scene, with where that is written.
type placement struct {
	*Map
	pos diag.Pos
}

// Name returns "tilemap".
func (*Plugin) Name() string { return "tilemap" }

// Build claims the [[spawn]] tables that name a map. All else waits for the first of them.
func (p *Plugin) Build(r *framework.Registry) error {
	r.Maps(definitions, func(game *schema.Game, table schema.MapSpawn) ([]*schema.Spawn, error) {
		if p.library == nil {
			p.install(r, game)
		}
		spawns, faults := p.place(game, table)
		return spawns, append(faults, p.library.Warnings()...)
	})
	return nil
}

func (p *Plugin) install(r *framework.Registry, game *schema.Game) {
	reader := &tiled.Reader{}
	p.scenes, p.listed = map[string]placement{}, map[*nameKind][]string{}
	p.library = asset.NewLibrary(game, asset.Format[*Map]{
		Noun: "map", Extensions: []string{".tmx", ".tmj", ".json", ".xml"},
		DecodeSource: func(source *asset.Source) (*Map, int, error) {
			file, err := reader.Read(source)
			if err != nil {
				return nil, 0, err
			}
			for _, path := range file.Files {
				r.SimulationFile(source.Mod, path)
			}
			m, err := newMap(source, file)
			if err == nil {
				p.maps = append(p.maps, m)
			}
			return m, 0, err // The reader has its own limit, which it applies before it decodes.
		},
	})
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.OnLiteral(p.checkLiteral)
	r.OnLoad(func(app *framework.App) error { // It comes after those that were added in any Build.
		p.app = app
		p.open(r, app, func() *Map { return p.scenes[app.Scene()].Map })
		if bodies, ok := framework.PluginOf[*physics.Plugin](app); ok {
			p.collide(r, bodies)
		}
		if drawing, ok := framework.PluginOf[*render.Plugin](app); ok {
			return p.draw(drawing)
		}
		return nil
	})
}

// place gives a scene its map, and returns the spawns of the map's objects.
func (p *Plugin) place(game *schema.Game, table schema.MapSpawn) ([]*schema.Spawn, diag.List) {
	if first, taken := p.scenes[table.Scene]; taken {
		what := "the start of the game"
		if table.Scene != "" {
			what = "the scene " + table.Scene
		}
		return nil, diag.List{diag.Errorf(table.Pos, "%.100s already has a map, at %s", what, first.pos).
			WithHint("give each map a scene of its own, and change between them with tnx.load_scene")}
	}
	m, err := p.library.Find(table.Mod, table.Path)
	if err != nil {
		return nil, diag.List{asset.Place(err, table.Pos)}
	}
	p.scenes[table.Scene] = placement{m, table.Pos}
	return m.spawns(game, table)
}

// Map returns the current scene's map, or nil if it has none or the game has not started. Call it from a
// system or between ticks, and again in each tick.
func (p *Plugin) Map() *Map {
	if p.app == nil {
		return nil
	}
	return p.current()
}

// OnChange adds a function to call whenever cells of a map change: as a script sets one, as a rollback or a
// change of scene puts it back, and as a save is loaded. It must only mark them in a cache, since the rest
// may not be up to date yet. Call [Plugin.Map] before reading from that cache.
func (p *Plugin) OnChange(f func(m *Map, cells image.Rectangle)) {
	p.listeners = append(p.listeners, f)
}
