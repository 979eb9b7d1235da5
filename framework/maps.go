package framework

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Maps claims the [[spawn]] tables that name a map. Call it in Build. Without it, such a table is an error.
// It is a [Feature] with those definitions, which a game has only if it has a map.
//
// Read is called for each in load order, before every OnLoad function, and can use the Registry as those
// can. The game has its entity types by then. What read returns takes the table's place among the game's
// Spawns. Its error may be a diag.List, with warnings too.
func (r *Registry) Maps(definitions string, read func(*schema.Game, schema.MapSpawn) ([]*schema.Spawn, error)) {
	r.requireBuild("claims the maps")
	by := r.newFeature()
	r.features = slices.DeleteFunc(r.features, func(f *load.Feature) bool { return f == r.maps.Feature })
	r.maps.Feature = &load.Feature{Source: r.source(definitions)}
	r.features = append(r.features, r.maps.Feature)
	r.maps.Read = func(game *schema.Game, table schema.MapSpawn) ([]*schema.Spawn, error) {
		r.owner = by
		return read(game, table)
	}
}

// OnRespawn adds a function to call when a reload starts an entity over, because its object in a map has been
// edited. It comes before the OnSpawn functions, which run again, and should undo what those must not do twice.
func (r *Registry) OnRespawn(f func(storage.Entity)) { register(r, &r.on.Respawn, f) }

// SimulationFile says that the simulation depends on a file of a mod, such as a map. It then counts as a
// script does in the mod's [Fingerprint], and so for a replay and a joiner.
func (r *Registry) SimulationFile(m *schema.Mod, path string) {
	register(r, &r.simulationFiles, schema.File{Mod: m, Path: path})
}

// Scene returns the name of the scene that was loaded last, or "" before the first.
func (a *App) Scene() string { return a.world.Scene() }
