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

// A savedComponent is the columns of one component.
type savedComponent struct {
	name   string
	fields []format.Column
	// presence says which entities had it. It is nil if all did.
	presence *format.Column
}

func (c *savedComponent) had(entity int) bool { return c.presence == nil || c.presence.At(entity) != 0 }

// holders says how many of some entities had it.
func (c *savedComponent) holders(entities int) (n int) {
	for i := range entities {
		if c.had(i) {
			n++
		}
	}
	return n
}

// components groups a type's columns.
func components(saved *format.Type) (all []savedComponent) {
	for i := range saved.Columns {
		column := &saved.Columns[i]
		if len(all) == 0 || all[len(all)-1].name != column.Component {
			all = append(all, savedComponent{name: column.Component})
		}
		if c := &all[len(all)-1]; column.Field == "" && column.Kind == storage.KindBool {
			c.presence = column
		} else {
			c.fields = append(c.fields, *column)
		}
	}
	return all
}

func (r *restoration) restoreType(t *world.Type, saved *format.Type, entities []storage.Entity) error {
	filled := map[*storage.Row]bool{}
	for _, from := range components(saved) {
		at := slices.IndexFunc(t.Components, func(c *schema.Component) bool { return world.Qualified(c.Mod, c.Name) == from.name })
		holders := from.holders(len(entities))
		if at < 0 {
			// A tag that every entity has tells nothing of any.
			if holders > 0 && (from.fields != nil || holders < len(entities)) {
				r.lose("%s from %s: %s", r.gone("component", from.name), saved.Name, entityCount(holders))
			}
			continue
		}
		c := t.Components[at]
		if presence := t.Stored.Row(world.FieldID(c.Presence)); presence != nil {
			for i, e := range entities {
				e.SetPresent(presence, from.had(i))
			}
		}
		for i := range from.fields {
			column := &from.fields[i]
			at = slices.IndexFunc(c.Fields, func(f *schema.Field) bool { return f.Name == column.Field })
			if at < 0 {
				if holders > 0 {
					r.lose("field %s.%.80s is gone from %s: %s", column.Component, column.Field, saved.Name, entityCount(holders))
				}
				continue
			}
			row := t.Stored.Row(world.FieldID(c.Fields[at]))
			if filled[row] {
				return fmt.Errorf("type %s has field %s twice", saved.Name, c.Fields[at])
			}
			filled[row] = true
			if err := r.restoreField(t, c.Fields[at], column, entities, from.had); err != nil {
				return err
			}
		}
	}
	return r.fillNewFields(t, entities, filled)
}

// fillNewFields does for the fields that the save lacks what Spawn would have done.
func (r *restoration) fillNewFields(t *world.Type, entities []storage.Entity, filled map[*storage.Row]bool) error {
	for _, init := range t.Drawn {
		row := t.Stored.Row(world.FieldID(init.Field))
		for i := 0; !filled[row] && i < len(entities); i++ {
			if !entities[i].Present(row.Presence()) {
				continue
			}
			if err := r.Initialise(t, entities[i], &init); err != nil {
				return err
			}
		}
	}
	for axis, row := range t.Visual {
		for i, gained := 0, !filled[row]; gained && i < len(entities); i++ {
			if e := entities[i]; e.Get(row) == 0 && e.Present(row.Presence()) {
				_ = e.Init(row, e.Get(t.Position[axis])) // One real field's value suits another.
			}
		}
	}
	return nil
}
