package framework

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

type rollback struct {
	// staleFrom is the first tick whose result no longer follows from its causes, or 0.
	staleFrom storage.Tick
	// revising is set while chunks may be asleep.
	revising bool
	// corrections are kept as inputs are, so that going further back does not lose them.
	corrections []correction
}

type correction struct {
	tick   storage.Tick
	entity storage.Handle
	field  storage.FieldID
	value  float64
	typ    *storage.Type
}

func (c correction) replaces(other correction) bool {
	return c.tick == other.tick && c.entity == other.entity && c.field == other.field
}

var errInTick = errors.New("framework: this cannot be done from inside a tick")

// invalidate notes that a tick must be redone, if it has run.
func (a *App) invalidate(tick storage.Tick) {
	if tick < a.store.Tick() && (a.staleFrom == 0 || tick < a.staleFrom) {
		a.staleFrom = tick
	}
}

// Window returns the oldest tick that can be returned to, and the last that has run.
func (a *App) Window() (oldest, newest storage.Tick) { return a.store.Window() }

// Redoing reports whether the current tick has been run before. Cosmetic entities sit
// such a tick out: a system that sweeps them itself must pass over them.
func (a *App) Redoing() bool { return a.store.Redoing() }

// Rewind returns the simulation to the end of a tick in the window. Inputs and
// corrections are kept, so stepping on repeats what happened unless they are changed.
// An error, such as a *storage.WindowError, means that nothing changed.
func (a *App) Rewind(tick storage.Tick) error {
	if a.inTick {
		return errInTick
	}
	if err := a.store.Rewind(tick); err != nil {
		return err
	}
	a.rewound(tick)
	return nil
}

func (a *App) rewound(tick storage.Tick) {
	a.timeline.rewind(tick)
	if a.staleFrom > tick {
		a.staleFrom = 0
	}
	a.resume(tick)
}

// resume prepares to go on from the end of a tick that the world has gone back to.
func (a *App) resume(tick storage.Tick) {
	a.forgetQuit(tick)
	a.applyCorrections()
	for _, drop := range a.registry.onRewind {
		drop()
	}
}

// Correct changes what a Temporal field was at the end of a tick in the window. The
// next Resimulate or Step redoes the ticks since. An error means that nothing changed.
func (a *App) Correct(tick storage.Tick, entity storage.Handle, field *schema.Field, value schema.Value) error {
	if a.inTick {
		return errInTick
	}
	row, past, err := a.pastRow(tick, entity, field)
	if err != nil {
		return err
	}
	c := correction{tick, entity, FieldID(field), a.number(&schema.Init{Field: field, Value: value}), past.Type()}
	if err := row.Check(c.value); err != nil {
		return fmt.Errorf("cannot correct %s: %w", field, err)
	}
	if field.Kind == storage.KindEntity && storage.Handle(c.value).Cosmetic() {
		return fmt.Errorf("cannot correct %s to a cosmetic entity", field)
	}
	a.corrections = append(slices.DeleteFunc(a.corrections, c.replaces), c)
	if a.invalidate(tick + 1); tick == a.Tick() {
		a.apply(c)
	}
	return nil
}

// Past returns what a Temporal field was at the end of a tick in the window, even for
// an entity that has been destroyed since. It shows a correction of that tick at once,
// and what follows from earlier changes once they have been resimulated.
func (a *App) Past(tick storage.Tick, entity storage.Handle, field *schema.Field) (schema.Value, error) {
	row, past, err := a.pastRow(tick, entity, field)
	if err != nil {
		return schema.Value{}, err
	}
	v, _ := past.Get(row)
	for _, c := range a.corrections {
		if c.replaces(correction{tick: tick, entity: entity, field: FieldID(field)}) {
			v = row.Round(c.value)
		}
	}
	if field.Kind == storage.KindName {
		return schema.Value{Text: a.store.Text(storage.Name(v))}, nil
	}
	return schema.Value{Number: v}, nil
}

func (a *App) pastRow(tick storage.Tick, entity storage.Handle, field *schema.Field) (*storage.Row, storage.Past, error) {
	past, err := a.store.At(tick, entity)
	if err != nil {
		return nil, past, fmt.Errorf("entity %d: %w", entity, err)
	}
	row := past.Type().Row(FieldID(field))
	switch {
	case row == nil:
		err = fmt.Errorf("entity %d is a %s, which has no %s", entity, a.Definition(past.Type()).Name, field)
	case row.Tier() != storage.Temporal:
		err = fmt.Errorf("%s is %s, and only temporal fields have a past", field, row.Tier())
	}
	return row, past, err
}

// applyCorrections writes those of the last tick into the frame that has just opened.
func (a *App) applyCorrections() {
	oldest, last := a.store.Window()
	a.corrections = slices.DeleteFunc(a.corrections, func(c correction) bool { return c.tick < oldest })
	for _, c := range a.corrections {
		if c.tick == last {
			a.apply(c)
		}
	}
}

// apply does nothing if other changes have given the handle to no entity, or to another type's.
func (a *App) apply(c correction) {
	if e, ok := a.store.Lookup(c.entity); ok && e.Type() == c.typ {
		_ = e.Set(e.Type().Row(c.field), c.value) // Correct has checked it.
	}
}

// Resimulate redoes the ticks that late input or a correction has made stale, up to the
// present. It redoes only the chunks that the changes can have reached, with the same
// result as Redo. If a tick fails, the world is left at the one before it.
func (a *App) Resimulate() error {
	if a.staleFrom == 0 {
		return nil
	}
	return a.revise(a.staleFrom-1, a.catchUp)
}

// Redo rewinds to a tick in the window, and redoes every one since in full.
func (a *App) Redo(from storage.Tick) error {
	if _, newest := a.Window(); a.staleFrom > 0 && from <= newest {
		from = min(from, a.staleFrom-1)
	}
	return a.revise(from, nil)
}

func (a *App) revise(from storage.Tick, catchUp func(*storage.Chunk)) error {
	if a.inTick {
		return errInTick
	}
	present := a.Tick()
	if err := a.store.Revise(from, catchUp); err != nil {
		return err
	}
	a.revising = catchUp != nil
	defer func() { a.revising = false }()
	a.rewound(from)
	for a.Tick() < present {
		if err := a.transact((*App).runSystems); err != nil {
			a.store.Discard() // The error may be from after a publish, with chunks still asleep.
			a.resume(a.Tick())
			return err
		}
	}
	return nil
}
