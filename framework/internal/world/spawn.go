package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Spawn creates an entity, and tells the listeners.
func (w *World) Spawn(definition *schema.Entity, set []schema.Init) (storage.Entity, error) {
	t := w.byDefinition[definition.Index]
	if t == nil {
		return storage.Entity{}, diag.Errorf(diag.Pos{}, "entity type %s is abstract, and cannot be spawned", definition.Name).
			WithHint("spawn a type that extends it")
	}
	e, err := w.Store.Spawn(t.Stored)
	if err != nil {
		return w.spawnWithoutRoom(t, err)
	}
	for i := 0; i < len(set) && len(t.Optional) > 0; i++ {
		if presence := t.presence(set[i].Field.Component); presence != nil {
			e.SetPresent(presence, true)
		}
	}
	for i := range t.Drawn {
		if init := &t.Drawn[i]; !sets(set, init.Field) && e.Present(t.presence(init.Field.Component)) {
			err = join(err, w.Initialise(t, e, init))
		}
	}
	for i := range set {
		err = join(err, w.Initialise(t, e, &set[i]))
	}
	placeholder := w.SitsOut(t.Stored)
	if w.tracks(t) {
		placeholder = w.track(e, set)
	} else if w.Online && !t.Stored.Cosmetic() {
		w.births.open = append(w.births.open, e)
	}
	if w.births.cosmetic != nil && t.Stored.Cosmetic() {
		w.births.cosmetic[e.Handle()] = true
	}
	if placeholder {
		w.placeholders = append(w.placeholders, e)
	}
	if err != nil || placeholder || w.SitsOut(t.Stored) {
		return e, err
	}
	return e, w.introduce(t, e, set)
}

// introduce does all of a spawn that follows the setting of its fields.
func (w *World) introduce(t *Type, e storage.Entity, set []schema.Init) error {
	if t.parent != nil {
		return w.spawnAsChild(t, e, set)
	}
	return w.announce(t, e, set)
}

// announce spawns the children that a new entity's type declares, and then tells the listeners.
func (w *World) announce(t *Type, e storage.Entity, set []schema.Init) error {
	if t.Visual != nil && e.Present(t.Visual[0].Presence()) {
		return w.spawnInPlace(t, e, set)
	}
	if err := w.spawnDeclared(t, e); err != nil {
		return err
	}
	return Notify(w.On.Spawn, e)
}

// spawnWithoutRoom handles a spawn that the store has refused. In a redone tick the real cosmetic
// entities may be what fills it, so a placeholder of the same type is handed out again.
func (w *World) spawnWithoutRoom(t *Type, err error) (storage.Entity, error) {
	if i := slices.IndexFunc(w.placeholders, func(other storage.Entity) bool { return other.Type() == t.Stored }); i >= 0 {
		return w.placeholders[i], nil
	}
	if full, ok := errors.AsType[*storage.FullError](err); ok {
		err = w.ExplainFull(t, full)
	}
	return storage.Entity{}, err
}

// join is errors.Join, without a call when there is nothing to add.
func join(err, next error) error {
	if next == nil {
		return err
	}
	return errors.Join(err, next)
}

// spawnInPlace runs the spawn hooks of an entity with a visual position. Each axis that
// nothing chooses starts at the true position, or it would ease in from the origin.
func (w *World) spawnInPlace(t *Type, e storage.Entity, set []schema.Init) (err error) {
	var copied [3]float64
	follow := func() {
		for axis, row := range t.Visual {
			chosen := slices.ContainsFunc(set, func(i schema.Init) bool { return t.Stored.Row(FieldID(i.Field)) == row })
			if !chosen && e.Get(row) == copied[axis] {
				copied[axis] = e.Get(t.Position[axis])
				err = join(err, e.Set(row, copied[axis]))
			}
		}
	}
	follow()
	if err := w.spawnDeclared(t, e); err != nil {
		return err
	}
	if err := Notify(w.On.Spawn, e); err != nil {
		return err
	}
	follow()
	return err
}

func sets(inits []schema.Init, f *schema.Field) bool {
	return slices.ContainsFunc(inits, func(i schema.Init) bool { return i.Field == f })
}

// Notify calls listeners until one fails.
func Notify[T any](listeners []func(T) error, subject T) error {
	for _, listener := range listeners {
		if err := listener(subject); err != nil {
			return err
		}
	}
	return nil
}

// Initialise sets a field of a new entity, drawing the value if it is a range.
func (w *World) Initialise(t *Type, e storage.Entity, init *schema.Init) error {
	row := t.Stored.Row(FieldID(init.Field))
	if row == nil {
		return fmt.Errorf("entity type %s has no field %s", t.Name, init.Field)
	}
	v := w.Number(init)
	if init.Max > init.Number {
		u := w.Random(t.Stored.Cosmetic())
		if row.Kind().Real() {
			// Unlike min + u*(max-min), this cannot overflow.
			v = float64(v*(1-u)) + float64(init.Max*u)
		} else {
			v = min(v+math.Floor(u*(init.Max-v+1)), init.Max)
		}
	}
	if err := e.Init(row, v); err != nil {
		return fmt.Errorf("cannot set %s: %w", init.Field, err)
	}
	return nil
}

// Number returns a value as the store holds it.
func (w *World) Number(init *schema.Init) float64 {
	if init.Field.Kind == storage.KindName {
		return float64(w.Store.Intern(init.Text))
	}
	return init.Number
}
