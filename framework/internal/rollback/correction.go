package rollback

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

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

// Correct changes what a Temporal field was at the end of a tick.
func (h *History) Correct(tick storage.Tick, entity storage.Handle, field *schema.Field, value schema.Value) error {
	if h.inTick {
		return ErrInTick
	}
	row, past, err := h.pastRow(tick, entity, field)
	if err != nil {
		return err
	}
	c := correction{tick, entity, world.FieldID(field), h.world.Number(&schema.Init{Field: field, Value: value}), past.Type()}
	if err := row.Check(c.value); err != nil {
		return fmt.Errorf("cannot correct %s: %w", field, err)
	}
	if field.Kind == storage.KindEntity && storage.Handle(c.value).Cosmetic() {
		return fmt.Errorf("cannot correct %s to a cosmetic entity", field)
	}
	h.corrections = append(slices.DeleteFunc(h.corrections, c.replaces), c)
	h.Invalidate(tick + 1)
	if tick == h.Tick() {
		h.apply(c)
	}
	return nil
}

// Past returns what a Temporal field was at the end of a tick.
func (h *History) Past(tick storage.Tick, entity storage.Handle, field *schema.Field) (schema.Value, error) {
	row, past, err := h.pastRow(tick, entity, field)
	if err != nil {
		return schema.Value{}, err
	}
	v, _ := past.Get(row)
	for _, c := range h.corrections {
		if c.replaces(correction{tick: tick, entity: entity, field: world.FieldID(field)}) {
			v = row.Round(c.value)
		}
	}
	if field.Kind == storage.KindName {
		return schema.Value{Text: h.world.Store.Text(storage.Name(v))}, nil
	}
	return schema.Value{Number: v}, nil
}

func (h *History) pastRow(tick storage.Tick, entity storage.Handle, field *schema.Field) (*storage.Row, storage.Past, error) {
	past, err := h.world.Store.At(tick, entity)
	if err != nil {
		return nil, past, fmt.Errorf("entity %d: %w", entity, err)
	}
	row := past.Type().Row(world.FieldID(field))
	switch {
	case row == nil:
		err = fmt.Errorf("entity %d is a %s, which has no %s", entity, h.world.Definition(past.Type()).Name, field)
	case row.Tier() != storage.Temporal:
		err = fmt.Errorf("%s is %s, and only temporal fields have a past", field, row.Tier())
	}
	return row, past, err
}

// applyCorrections writes those of the last tick into the frame that has just opened.
func (h *History) applyCorrections() {
	oldest, last := h.world.Store.Window()
	h.corrections = slices.DeleteFunc(h.corrections, func(c correction) bool { return c.tick < oldest })
	for _, c := range h.corrections {
		if c.tick == last {
			h.apply(c)
		}
	}
}

// apply does nothing if other changes have given the handle to no entity, or to another type's.
func (h *History) apply(c correction) {
	if e, ok := h.world.Store.Lookup(c.entity); ok && e.Type() == c.typ {
		_ = e.Set(e.Type().Row(c.field), c.value) // Correct has checked it.
	}
}
