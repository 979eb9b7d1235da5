package nearby

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Match asks that a field have a value, or with Not that it have any other. An entity that
// lacks the field's component matches neither.
type Match struct {
	Field *schema.Field
	// Value has an entity as its handle. It is rounded as the field would round it.
	Value schema.Value
	Not   bool
}

// A fieldValue is a Match, with its value as Entity.Get would give it. That is NaN if no entity can have it.
type fieldValue struct {
	field storage.FieldID
	value float64
	not   bool
}

func (m *Match) resolve(store *storage.Store) fieldValue {
	v := fieldValue{framework.FieldID(m.Field), m.Value.Number + 0, m.Not}
	possible := true
	switch kind := m.Field.Kind; {
	case kind.Real():
		cell, err := kind.Encode(v.value)
		v.value, possible = kind.Decode(cell), err == nil
	case kind == storage.KindName:
		name, known := store.FindName(m.Value.Text)
		v.value, possible = float64(name), known
	case kind == storage.KindEntity && v.value != 0:
		// A field whose entity has gone reads as nil, though it still has the handle.
		_, possible = store.Lookup(storage.Handle(v.value))
	case kind == storage.KindBool && v.not:
		v.value, v.not = 1-v.value, false
	}
	if !possible {
		v.value = math.NaN()
	}
	return v
}

// A filter is conditions on the rows of one type. The first so many rows must equal their
// values, and the others must differ from theirs.
type filter struct {
	rows   []*storage.Row
	values []float64
	equal  int
}

// set makes a request's filter for the type of an index. It reports false if the type lacks a field that is matched.
func (f *filter) set(x *index, r *request) bool {
	f.rows, f.values, f.equal = f.rows[:0], f.values[:0], 0
	f.require(x.position[0].Presence())
	for _, c := range r.among.Filter(x.typ) {
		if c.Present {
			f.require(c.Presence)
		} else {
			f.add(c.Presence, 0, true)
		}
	}
	for _, m := range r.matches {
		row := x.typ.Row(m.field)
		if row == nil {
			return false
		}
		f.require(row.Presence())
		f.add(row, m.value, !m.not)
	}
	return true
}

// require asks for an optional component, by its presence row. It does nothing with nil.
func (f *filter) require(presence *storage.Row) {
	if presence == nil {
		return
	}
	if i := slices.Index(f.rows, presence); i < 0 || f.values[i] == 0 {
		f.add(presence, 1, true)
	}
}

func (f *filter) add(row *storage.Row, value float64, equal bool) {
	last := len(f.rows)
	f.rows, f.values = append(f.rows, row), append(f.values, value)
	if equal {
		f.rows[last], f.values[last] = f.rows[f.equal], f.values[f.equal]
		f.rows[f.equal], f.values[f.equal] = row, value
		f.equal++
	}
}

// accepts tests an entity's values in the first so many rows.
func (f *filter) accepts(values []float64) bool {
	for i, v := range values {
		if (v == f.values[i]) != (i < f.equal) {
			return false
		}
	}
	return true
}

func (f *filter) acceptsEntity(e storage.Entity) bool {
	for i, row := range f.rows {
		if (e.Get(row) == f.values[i]) != (i < f.equal) {
			return false
		}
	}
	return true
}
