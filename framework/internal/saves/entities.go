package saves

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

func (r *restoration) restoreEntities() error {
	types := map[string]*storage.Type{}
	for _, t := range r.Types {
		types[world.Qualified(t.Mod, t.Name)] = t.Stored
	}
	populations := make([]storage.Population, len(r.File.Types))
	for i, saved := range r.File.Types {
		populations[i] = storage.Population{Type: types[saved.Name], Handles: saved.Handles, Positions: saved.Positions}
	}
	restored, err := r.Store.Restore(r.File.Tick, r.File.IDs, populations)
	if err != nil {
		return err
	}
	for i, p := range populations {
		for j, h := range p.Handles {
			if p.Type == nil {
				r.renamed[h] = 0
			} else if now := restored[i][j].Handle(); now != h {
				r.renamed[h] = now
			}
		}
	}
	for i, p := range populations {
		if saved := &r.File.Types[i]; p.Type == nil {
			r.lose("%s: %s", r.gone("type", saved.Name), entityCount(len(p.Handles)))
		} else if err := r.restoreType(r.Types[p.Type.Index()], saved, restored[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *restoration) restoreType(t *world.Type, saved *format.Type, entities []storage.Entity) error {
	filled := map[*storage.Row]bool{}
	var lastLost string
	for i := range saved.Columns {
		column := &saved.Columns[i]
		at := slices.IndexFunc(t.Components, func(c *schema.Component) bool { return world.Qualified(c.Mod, c.Name) == column.Component })
		if at < 0 {
			if column.Component != lastLost {
				r.lose("%s from %s: %s", r.gone("component", column.Component), saved.Name, entityCount(len(entities)))
			}
			lastLost = column.Component
			continue
		}
		fields := t.Components[at].Fields
		at = slices.IndexFunc(fields, func(f *schema.Field) bool { return f.Name == column.Field })
		if at < 0 {
			r.lose("field %s.%.80s is gone from %s: %s", column.Component, column.Field, saved.Name, entityCount(len(entities)))
			continue
		}
		row := t.Stored.Row(world.FieldID(fields[at]))
		if filled[row] {
			return fmt.Errorf("type %s has field %s twice", saved.Name, fields[at])
		}
		filled[row] = true
		if err := r.restoreField(t, fields[at], column, entities); err != nil {
			return err
		}
	}
	return r.fillNewFields(t, entities, filled)
}

// fillNewFields does for the fields that the save lacks what Spawn would have done.
func (r *restoration) fillNewFields(t *world.Type, entities []storage.Entity, filled map[*storage.Row]bool) error {
	for _, init := range t.Drawn {
		for i, gained := 0, !filled[t.Stored.Row(world.FieldID(init.Field))]; gained && i < len(entities); i++ {
			if err := r.Initialise(t, entities[i], &init); err != nil {
				return err
			}
		}
	}
	for axis, row := range t.Visual {
		for i, gained := 0, !filled[row]; gained && i < len(entities); i++ {
			if e := entities[i]; e.Get(row) == 0 {
				_ = e.Init(row, e.Get(t.Position[axis])) // One real field's value suits another.
			}
		}
	}
	return nil
}
