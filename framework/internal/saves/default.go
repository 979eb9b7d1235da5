package saves

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// formerDefault returns the cell that a saved column has for an entity that still held
// its default. It reports false if that is unknown, or was drawn from a range.
func (r *restoration) formerDefault(t *world.Type, column *format.Column) (cell float64, known bool) {
	if r.Former == nil {
		return 0, false
	}
	at := slices.IndexFunc(r.Former.Entities, func(e *schema.Entity) bool { return e.Name == t.Name && e.Mod.Name == t.Mod.Name })
	if at < 0 {
		return 0, false
	}
	init, ok := defaultOf(r.Former.Entities[at], column)
	switch {
	case !ok || init.Max > init.Number:
		return 0, false
	case init.Field.Kind == storage.KindEnum:
		// An enum defaults to its first value. Putting another in front is not a choice of default.
		if now, _ := defaultOf(t.Entity, column); init.Number == 0 && now.Number == 0 {
			return 0, false
		}
		return float64(slices.Index(column.Texts, init.Field.Values[int(init.Number)])), true
	case init.Field.Kind == storage.KindName:
		return float64(slices.Index(column.Texts, init.Text)), true
	case init.Field.Kind == storage.KindEntity:
		return 0, false
	}
	stored, err := init.Field.Kind.Encode(init.Number)
	return init.Field.Kind.Decode(stored), err == nil
}

func defaultOf(e *schema.Entity, column *format.Column) (schema.Init, bool) {
	for _, c := range e.Components {
		at := slices.IndexFunc(c.Fields, func(f *schema.Field) bool { return f.Name == column.Field })
		if at < 0 || world.Qualified(c.Mod, c.Name) != column.Component {
			continue
		}
		f := c.Fields[at]
		if own := slices.IndexFunc(e.Defaults, func(i schema.Init) bool { return i.Field == f }); own >= 0 {
			return e.Defaults[own], true
		}
		return schema.Init{Field: f, Value: f.Default, Max: f.Default.Number}, true
	}
	return schema.Init{}, false
}
