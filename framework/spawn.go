package framework

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Spawn creates an entity with its type's defaults, overridden by set, and runs
// its spawn hooks. Ranges are drawn in order, the defaults' first. The entity can
// be used at once, and first ticks in the next tick.
// In a redone tick a cosmetic entity has
// been spawned already, so the one returned has no hooks and is removed at the commit.
//
// When there is no room, the error is a *diag.Diagnostic that wraps a
// *storage.FullError.
func (a *App) Spawn(definition *schema.Entity, set []schema.Init) (storage.Entity, error) {
	t := a.types[definition.Index]
	if t == nil {
		return storage.Entity{}, diag.Errorf(diag.Pos{}, "entity type %s is abstract, and cannot be spawned", definition.Name).
			WithHint("spawn a type that extends it")
	}
	e, err := a.store.Spawn(t.stored)
	if err != nil {
		return a.standIn(t, err)
	}
	for i := range t.drawn {
		if init := &t.drawn[i]; !sets(set, init.Field) {
			err = join(err, a.initialise(t, e, init))
		}
	}
	for i := range set {
		err = join(err, a.initialise(t, e, &set[i]))
	}
	if a.sitsOut(e) {
		a.throwaways = append(a.throwaways, e)
	}
	if err != nil || a.sitsOut(e) {
		return e, err
	}
	if t.visual != nil {
		return e, a.spawnInPlace(t, e, set)
	}
	return e, notify(a.registry.onSpawn, e)
}

// standIn answers a spawn for which there is no room. In a redone tick the real cosmetic
// entities are taking it up, so their stand-ins double up.
func (a *App) standIn(t *entityType, err error) (storage.Entity, error) {
	if i := slices.IndexFunc(a.throwaways, func(other storage.Entity) bool { return other.Type() == t.stored }); i >= 0 {
		return a.throwaways[i], nil
	}
	if full, ok := errors.AsType[*storage.FullError](err); ok {
		err = a.explainFull(t, full)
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
func (a *App) spawnInPlace(t *entityType, e storage.Entity, set []schema.Init) (err error) {
	var copied [3]float64
	follow := func() {
		for axis, row := range t.visual {
			chosen := slices.ContainsFunc(set, func(i schema.Init) bool { return t.stored.Row(FieldID(i.Field)) == row })
			if !chosen && e.Get(row) == copied[axis] {
				copied[axis] = e.Get(t.position[axis])
				err = join(err, e.Set(row, copied[axis]))
			}
		}
	}
	follow()
	if err := notify(a.registry.onSpawn, e); err != nil {
		return err
	}
	follow()
	return err
}

func sets(inits []schema.Init, f *schema.Field) bool {
	return slices.ContainsFunc(inits, func(i schema.Init) bool { return i.Field == f })
}

func notify[T any](listeners []func(T) error, subject T) error {
	for _, listener := range listeners {
		if err := listener(subject); err != nil {
			return err
		}
	}
	return nil
}

func (a *App) initialise(t *entityType, e storage.Entity, init *schema.Init) error {
	row := t.stored.Row(FieldID(init.Field))
	if row == nil {
		return fmt.Errorf("entity type %s has no field %s", t.Name, init.Field)
	}
	v := a.number(init)
	if init.Max > init.Number {
		u := a.Random(t.stored.Cosmetic())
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

func (a *App) number(init *schema.Init) float64 {
	if init.Field.Kind == storage.KindName {
		return float64(a.store.Intern(init.Text))
	}
	return init.Number
}
