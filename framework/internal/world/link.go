package world

import (
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// links has the entity of each spawn at either end of a schema.Link. It is the zero one until it is spawned.
type links map[*schema.Spawn]storage.Entity

func (w *World) linksOf(scene string) (ends links) {
	for _, s := range w.Game.Spawns {
		if s.Scene != scene {
			continue
		}
		for _, link := range s.Links {
			if ends == nil {
				ends = links{}
			}
			ends[s], ends[link.Target] = storage.Entity{}, storage.Entity{}
		}
	}
	return ends
}

func (w *World) checkLinks(s *schema.Spawn, report func(error)) {
	for _, link := range s.Links {
		if to := link.Target.Entity; w.Type(to).Cosmetic() && !w.Type(s.Entity).Cosmetic() {
			report(diag.Errorf(link.Pos, "%s is cosmetic, so the simulation's %s cannot hold it", to.Name, link.Field).
				WithHint("give " + to.Name + " a Temporal component, such as CTransform"))
		}
	}
}

// run makes the entities of one spawn.
func (ends links) run(w *World, s *schema.Spawn) error {
	t := w.byDefinition[s.Entity.Index]
	_, linked := ends[s]
	if !linked && s.ID == 0 || w.SitsOut(t.Stored) && !w.tracks(t) {
		return w.SpawnMany(s.Entity, s.Count, s.Set)
	}
	e, err := w.Spawn(s.Entity, s.Set)
	if err != nil {
		return err
	}
	if linked {
		ends[s] = e
	}
	w.noteObject(s, e)
	return nil
}

// join sets the fields whose two ends both exist, if either is new.
func (ends links) join(w *World, isNew func(*schema.Spawn) bool) error {
	for _, s := range w.Game.Spawns {
		for _, link := range s.Links {
			from, to := ends[s], ends[link.Target]
			if from == (storage.Entity{}) || to == (storage.Entity{}) || w.SitsOut(from.Type()) || !isNew(s) && !isNew(link.Target) {
				continue
			}
			row := from.Type().Row(FieldID(link.Field))
			if !from.Present(row.Presence()) { // Its on_spawn has removed the component.
				continue
			}
			var err error
			from.Reinit(func() { err = from.Init(row, float64(to.Handle())) })
			if err != nil {
				return atSpawn(err, s)
			}
		}
	}
	return nil
}
