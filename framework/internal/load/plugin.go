package load

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Table is a top-level table that a plugin reads.
type Table struct {
	Name, Plugin string
	// Schema is a JSON Schema for editors, or nil.
	Schema map[string]any
	// Read is given one mod's entries, from all of its files.
	Read func(*schema.Mod, *tomldoc.Node, *tomldoc.Checker)
	// Feature is nil unless the table is that of one.
	Feature *Feature
}

// pluginKeys returns the top-level keys that plugins add, and whether all are free.
func (l *loader) pluginKeys(tables []Table) (keys []tomldoc.Key, ok bool) {
	owners := map[string]string{}
	for _, k := range manifestFile.Keys {
		owners[k.Name] = "the engine"
	}
	for _, k := range dataKeys {
		delete(owners, k.Name)
	}
	for _, t := range tables {
		if owner, taken := owners[t.Name]; taken {
			l.Errorf(diag.Pos{}, "plugin %s claims the table [%s], which belongs to %s", t.Plugin, t.Name, owner).
				WithHint("the plugin must use another name")
			continue
		}
		owners[t.Name] = "plugin " + t.Plugin
		keys = append(keys, tomldoc.Key{Name: t.Name, Form: tomldoc.AsTable, Example: "[" + t.Name + "]"})
	}
	return keys, len(keys) == len(tables)
}

func extended(s tomldoc.Shape, keys []tomldoc.Key) tomldoc.Shape {
	replaced := func(k tomldoc.Key) bool {
		return slices.ContainsFunc(keys, func(added tomldoc.Key) bool { return added.Name == k.Name })
	}
	s.Keys = append(slices.DeleteFunc(slices.Clone(s.Keys), replaced), keys...)
	return s
}

// readTable reads a misspelt table too, for the reason that each does.
func (l *loader) readTable(t Table, m *discover.Mod, docs []document) {
	var first *tomldoc.Node
	var entries []*tomldoc.Node
	for _, doc := range docs {
		for _, table := range []*tomldoc.Node{doc.Get(t.Name), doc.Misspelt(t.Name)} {
			if table == nil || table.Kind != tomldoc.Table {
				continue
			}
			if first == nil {
				first = table
			}
			for _, n := range table.Items() {
				if l.claim(m.Mod, "["+t.Name+"] entry", n.Key, n) {
					entries = append(entries, n)
				}
			}
		}
	}
	if first != nil {
		t.Read(m.Mod, first.WithEntries(entries), &l.Checker)
	}
}
