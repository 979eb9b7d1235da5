package load

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// inits reads a table of Component.Field values for a type, in file order.
func (l *loader) inits(m *schema.Mod, t *entityType, table *tomldoc.Node) []schema.Init {
	var inits []schema.Init
	given := map[*schema.Field]*tomldoc.Node{}
	component := func(name string) (*schema.Component, error) { return t.ComponentFor(m, name) }
	for _, fields := range table.Items() {
		c := find(l, component, fields.Key, fields.KeyPos(), t.partial)
		if c == nil {
			continue
		}
		key := tomldoc.Key{Name: fields.Key, Form: tomldoc.AsTable, Doc: c.Name + " is a tag, with no fields to set"}
		if len(c.Fields) > 0 {
			key.Example = fields.Key + " = { " + c.Fields[0].Name + " = … }"
		}
		fields, _ = l.Value(fields, key)
		for _, n := range fields.Items() {
			f := find(l, c.Field, n.Key, n.KeyPos(), l.vague[componentID(c)] || l.lostFields[fieldName{c, n.Key}])
			if f == nil {
				continue
			}
			// TOML cannot see that Transform and CTransform are one key.
			if first := given[f]; first != nil {
				l.Errorf(n.KeyPos(), "%s is already set on line %d", f, first.KeyPos().Line).WithHint("remove one of the two")
				continue
			}
			given[f] = n
			if from := l.spawnNames.reading; from != nil && f.Kind == storage.KindEntity && n.Kind == tomldoc.String {
				l.spawnNames.references = append(l.spawnNames.references, reference{from, f, n})
			} else if init, ok := l.init(m, f, n); ok {
				init.Pos = new(n.Pos())
				inits = append(inits, init)
			}
		}
	}
	return inits
}

// canonical keeps the last value of each field, and sorts by component and then
// by field, so that the order of keys in a file never changes a random draw.
func (t *entityType) canonical(inits []schema.Init) []schema.Init {
	slices.Reverse(inits)
	slices.SortStableFunc(inits, func(a, b schema.Init) int {
		return cmp.Or(t.rank[a.Field.Component]-t.rank[b.Field.Component], a.Field.Index-b.Field.Index)
	})
	return slices.CompactFunc(inits, func(a, b schema.Init) bool { return a.Field == b.Field })
}

func (l *loader) mergeDefaults(t *entityType) {
	if t.Parent != nil && !l.room.rows.spent() {
		t.Defaults = slices.Clone(t.Parent.Defaults)
	}
	for _, layer := range t.layers {
		t.Defaults = append(t.Defaults, l.inits(layer.mod, t, layer.Get("defaults"))...)
	}
	t.Defaults = t.canonical(t.Defaults)
}

// spawnInits is inits for a spawn, in canonical order. There an empty table adds an optional component.
func (l *loader) spawnInits(m *schema.Mod, t *entityType, table *tomldoc.Node) []schema.Init {
	inits := l.inits(m, t, table)
	for _, fields := range table.Items() {
		if c := find(l, func(name string) (*schema.Component, error) { return t.ComponentFor(m, name) }, fields.Key, fields.KeyPos(), true); t.IsOptional(c) {
			inits = append(inits, schema.Init{Field: c.Presence, Value: schema.Value{Number: 1}, Max: 1, Mod: m, Pos: new(fields.KeyPos())})
		}
	}
	return t.canonical(inits)
}
