package framework

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// SpawnMany calls Spawn count times. A count that could never fit fails before the first.
func (a *App) SpawnMany(definition *schema.Entity, count int, set []schema.Init) error {
	if t := a.types[definition.Index]; t != nil {
		if err := a.couldFit(t, count); err != nil || t.stored.Cosmetic() && a.Redoing() {
			return err
		}
	}
	for range count {
		if _, err := a.Spawn(definition, set); err != nil {
			return err
		}
	}
	return nil
}

func (a *App) couldFit(t *entityType, count int) error {
	engine, partition := a.game.Engine, t.stored.Partition()
	room := engine.MaxRenderableEntities
	if partition > storage.Dual {
		room = engine.MaxCachedEntities - room
	}
	if count <= room {
		return nil
	}
	return a.explainFull(t, &storage.FullError{Type: t.stored, Partition: partition, Limit: room})
}

// checkSpawns reports the [[spawn]] tables that could never fit.
func (a *App) checkSpawns() {
	for _, s := range a.game.Spawns {
		if err := a.couldFit(a.types[s.Entity.Index], s.Count); err != nil {
			a.report(placed(err, s))
		}
	}
}

// spawnScene runs the mods' [[spawn]] tables for a scene, or for "" those of the start.
func (a *App) spawnScene(scene string, onlyCosmetic bool) error {
	for _, s := range a.game.Spawns {
		if s.Scene != scene || onlyCosmetic && !a.Type(s.Entity).Cosmetic() {
			continue
		}
		if err := a.SpawnMany(s.Entity, s.Count, s.Set); err != nil {
			return placed(err, s)
		}
	}
	return nil
}

// placed blames a [[spawn]] for an error, unless that has a position already.
func placed(err error, s *schema.Spawn) error {
	d := diag.From(err)
	if d.File == "" {
		d.Pos, d.Notes = s.Pos, append(d.Notes, "in a [[spawn]] of mod "+s.Mod.Name)
	}
	return d
}

func (a *App) explainFull(t *entityType, full *storage.FullError) error {
	engine := a.game.Engine
	var hint string
	switch {
	case full.Budget:
		hint = fmt.Sprintf("raise max_%s_entities, which is %d", full.Partition, full.Limit)
	case full.Partition <= storage.Dual:
		hint = fmt.Sprintf("raise max_renderable_entities, which is %d, and max_cached_entities with it", engine.MaxRenderableEntities)
	default:
		hint = fmt.Sprintf("raise max_cached_entities, which is %d", engine.MaxCachedEntities)
	}
	d := diag.Errorf(diag.Pos{}, "cannot spawn %s: %v", t.Name, full).WithHint(hint + ", under [engine] or with --set")
	d.Cause = full
	return d
}
