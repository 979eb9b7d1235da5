package scripting

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// queryCost prices a query in instructions, and each name in it.
const queryCost = 10

// entitiesPerInstruction prices looking for those that have an optional component.
const entitiesPerInstruction = 128

// eachName is that of the iterator that tnx.each returns.
const eachName = "tnx.each iterator"

// A namedType is what the name of an entity type means in a mod.
type namedType struct {
	*schema.Entity
	// class is nil if the type is abstract.
	class *class
	selection
}

// A selection is the types that a query matches, and those of them that the simulation may see.
type selection struct {
	all, simulated []*storage.Type
	// query has their filters. It is nil for the name of a type.
	query *storage.Query
}

func newSelection(types []*storage.Type, query *storage.Query) selection {
	return selection{types, slices.DeleteFunc(slices.Clone(types), (*storage.Type).Cosmetic), query}
}

func (m *mod) typeNamed(name string) *namedType {
	if named := m.types[name]; named != nil {
		return named
	}
	definition, err := m.ScriptEntity(name)
	m.rt.check(err)
	named := &namedType{Entity: definition}
	var types []*storage.Type
	for _, c := range m.rt.classes {
		if c.Entity == definition {
			named.class = c
		}
		if c.Is(definition) {
			types = append(types, c.stored)
		}
	}
	named.selection, m.types[name] = newSelection(types, nil), named
	return named
}

func (m *mod) componentNamed(name string) *schema.Component {
	component, err := m.ScriptComponent(name)
	m.rt.check(err)
	return component
}

func (m *mod) each(a lua51.Args) []lua51.Value {
	cursor := m.cursor(a, "tnx.each")
	return a.Give(lua51.NewIterator(eachName, cursor, func() lua51.Value { return m.rt.next(cursor) }))
}

func (m *mod) first(a lua51.Args) []lua51.Value {
	return a.Give(m.rt.next(m.cursor(a, "tnx.first")))
}

func (m *mod) cursor(a lua51.Args, function string) *storage.Cursor {
	types, query := m.scan(a, function)
	return query.Cursor(types)
}

func (rt *runtime) next(cursor *storage.Cursor) lua51.Value {
	if e, ok := cursor.Next(); ok {
		return rt.classOf(e).lua.Entity(e.Handle())
	}
	return lua51.Nil
}

func (m *mod) count(a lua51.Args) []lua51.Value {
	n := 0
	types, query := m.scan(a, "tnx.count")
	for _, t := range types {
		n += query.Filter(t).Count(t)
	}
	return a.Give(lua51.Integer(n))
}

// scan is query for a function that may look at every entity that has to pass a filter.
func (m *mod) scan(a lua51.Args, function string) ([]*storage.Type, *storage.Query) {
	types, query := m.query(a, function)
	for _, t := range types {
		if query.Filter(t) != nil {
			m.rt.vm.Charge(t.Len() / entitiesPerInstruction)
		}
	}
	return types, query
}

// query returns the types that the first argument selects, of those that the
// running code may see, and what has their filters. The caller must not change the slice.
func (m *mod) query(a lua51.Args, function string) ([]*storage.Type, *storage.Query) {
	rt := m.rt
	var s selection
	switch q := a.Get(1); {
	case q.Is(heap.KindString):
		s = m.typeNamed(q.Text()).selection
	case lua51.IsTable(q):
		s = m.signatureQuery(q)
	default:
		badArgument(a, function, 1, "an entity type's name or { with = {…}, without = {…} }")
	}
	rt.vm.Charge(queryCost + len(s.all))
	if rt.running.cosmetic || rt.running.test || len(s.all) == 0 {
		return s.all, s.query
	}
	if len(s.simulated) == 0 {
		name := rt.app.Definition(s.all[0]).Name
		rt.vm.Raise("the simulation cannot query "+name+", which is cosmetic", promote(name))
	}
	return s.simulated, s.query
}

func (m *mod) signatureQuery(q lua51.Value) selection {
	rt, keys := m.rt, []string{"with", "without"}
	var lists [2][]*schema.Component
	for key, names := range rt.vm.Entries(q) {
		text := rt.vm.ToString(key)
		which := slices.Index(keys, text)
		if which < 0 {
			rt.vm.Raise(fmt.Sprintf("a query has no key %.80q", text), diag.Suggest(text, keys))
		}
		add := func(name lua51.Value) {
			lists[which] = append(lists[which], m.componentNamed(rt.vm.ToString(name)))
			rt.vm.Charge(queryCost)
		}
		switch {
		case names.Is(heap.KindString):
			add(names)
		case lua51.IsTable(names):
			for _, name := range rt.vm.Entries(names) {
				add(name)
			}
		default:
			rt.vm.Raise(fmt.Sprintf("%s must be a list of component names, not %s", text, typeName(names)), "")
		}
	}
	query := rt.app.Query(lists[0], lists[1])
	return newSelection(query.Types(), query)
}
