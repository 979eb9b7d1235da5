package world

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

func (t *Type) presence(c *schema.Component) *storage.Row {
	return t.Stored.Presence(storage.ComponentID(c.Index))
}

// Add is App.Add.
func (w *World) Add(e storage.Entity, c *schema.Component, set []schema.Init) error {
	t := w.Types[e.Type().Index()]
	if err := t.CheckOptional(c); err != nil {
		return err
	}
	for i := range set {
		if err := w.checkAdded(t, c, &set[i]); err != nil {
			return fmt.Errorf("cannot set %s: %w", set[i].Field, err)
		}
	}
	e.SetPresent(t.presence(c), true)
	var err error
	for i := range t.Drawn {
		if init := &t.Drawn[i]; init.Field.Component == c && c.Tier != storage.Static && !sets(set, init.Field) {
			err = join(err, w.Initialise(t, e, init))
		}
	}
	if t.Visual != nil && t.Visual[0].Presence() == t.presence(c) {
		for axis, row := range t.Visual {
			err = join(err, e.Set(row, e.Get(t.Position[axis])))
		}
	}
	for i := range set {
		err = join(err, w.Initialise(t, e, &set[i]))
	}
	return err
}

func (w *World) checkAdded(t *Type, c *schema.Component, init *schema.Init) error {
	switch {
	case init.Field.Component != c:
		return fmt.Errorf("it is not a field of %s", c.Name)
	case c.Tier == storage.Static:
		return storage.ErrStatic
	}
	return t.Stored.Row(FieldID(init.Field)).Check(w.Number(init))
}

// Remove is App.Remove.
func (w *World) Remove(e storage.Entity, c *schema.Component) error {
	t := w.Types[e.Type().Index()]
	if t.Requires(c) {
		return t.CheckOptional(c)
	}
	if presence := t.presence(c); presence != nil {
		e.SetPresent(presence, false)
	}
	return nil
}

// AddsPlainly is App.AddsPlainly.
func (w *World) AddsPlainly(e *schema.Entity, c *schema.Component) bool {
	t := w.byDefinition[e.Index]
	for _, init := range t.Drawn {
		if init.Field.Component == c {
			return false
		}
	}
	return t.Visual == nil || t.Visual[0].Presence() != t.presence(c)
}
