package framework

import (
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/schema"
)

// Maps claims the [[spawn]] tables that name a map. Call it in Build. Without it, such a table is an error.
// The definitions are as for Define, but only a game that has a map gets them.
//
// Read is called for each in load order, before every OnLoad function, and can use the Registry as those
// can. The game has its entity types by then. What read returns takes the table's place among the game's
// Spawns. Its error may be a diag.List, with warnings too.
func (r *Registry) Maps(definitions string, read func(*schema.Game, schema.MapSpawn) ([]*schema.Spawn, error)) {
	r.requireBuild("claims the maps")
	plugin := r.plugin
	r.maps.Definitions = load.Source{Name: "plugin " + plugin, TOML: definitions}
	r.maps.Read = func(game *schema.Game, table schema.MapSpawn) ([]*schema.Spawn, error) {
		r.plugin = plugin
		return read(game, table)
	}
}

// SimulationFile says that the simulation depends on a file of a mod, such as a map. It then counts as a
// script does in the mod's [Fingerprint], and so for a replay and a joiner.
func (r *Registry) SimulationFile(m *schema.Mod, path string) {
	register(r, &r.simulationFiles, schema.File{Mod: m, Path: path})
}

// Scene returns the name of the scene that was loaded last, or "" before the first.
func (a *App) Scene() string { return a.world.Scene() }
