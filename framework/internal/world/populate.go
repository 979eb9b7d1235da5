package world

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// SpawnMany calls Spawn count times. A count that could never fit fails before the first.
func (w *World) SpawnMany(definition *schema.Entity, count int, set []schema.Init) error {
	if t := w.byDefinition[definition.Index]; t != nil {
		if err := w.couldFit(t, count); err != nil || w.SitsOut(t.Stored) && !w.tracks(t) {
			return err
		}
	}
	for range count {
		if _, err := w.Spawn(definition, set); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) couldFit(t *Type, count int) error {
	engine, partition := w.Game.Engine, t.Stored.Partition()
	room := engine.MaxRenderableEntities
	if partition > storage.Dual {
		room = engine.MaxCachedEntities - room
	}
	if count <= room {
		return nil
	}
	return w.ExplainFull(t, &storage.FullError{Type: t.Stored, Partition: partition, Limit: room})
}

// CheckSpawns reports the [[spawn]] tables that could never fit, and the links that could never be made.
func (w *World) CheckSpawns(report func(error)) {
	for _, s := range w.Game.Spawns {
		if err := w.couldFit(w.byDefinition[s.Entity.Index], s.Count); err != nil {
			report(atSpawn(err, s))
		}
		w.checkLinks(s, report)
	}
}

// Populate runs the [[spawn]] tables of the start.
func (w *World) Populate() error { return w.spawnScene("", false) }

// spawnScene runs the mods' [[spawn]] tables for a scene, or for "" those of the start.
func (w *World) spawnScene(scene string, onlyCosmetic bool) error {
	defer w.suspendTracking()()
	ends := w.linksOf(scene)
	for _, s := range w.Game.Spawns {
		if s.Scene != scene || onlyCosmetic && !w.Type(s.Entity).Cosmetic() {
			continue
		}
		if err := ends.run(w, s); err != nil {
			return atSpawn(err, s)
		}
	}
	return ends.join(w, func(*schema.Spawn) bool { return true })
}

// atSpawn gives an error the position of a [[spawn]], unless it has one already.
func atSpawn(err error, s *schema.Spawn) error {
	d := diag.From(err)
	if d.File == "" {
		d.Pos, d.Notes = s.Pos, append(d.Notes, "in a [[spawn]] of mod "+s.Mod.Name)
	}
	return d
}

// ExplainFull says which setting to raise.
func (w *World) ExplainFull(t *Type, full *storage.FullError) error {
	engine := w.Game.Engine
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
