package scripting

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// queryCost prices a query in instructions, besides one for each type it looks at.
const queryCost = 25

func (m *mod) each(ls *lua.LState) int {
	rt, cursor := m.rt, storage.NewCursor(m.query(ls, "tnx.each"))
	ls.Push(rt.vm.Function("tnx.each", func(ls *lua.LState) int {
		ls.Push(rt.next(ls, cursor))
		return 1
	}))
	return 1
}

func (m *mod) first(ls *lua.LState) int {
	ls.Push(m.rt.next(ls, storage.NewCursor(m.query(ls, "tnx.first"))))
	return 1
}

func (rt *runtime) next(ls *lua.LState, cursor *storage.Cursor) lua.LValue {
	rt.vm.Charge(ls, readCost)
	if e, ok := cursor.Next(); ok {
		return rt.proxy(e)
	}
	return lua.LNil
}

func (m *mod) count(ls *lua.LState) int {
	n := 0
	for _, t := range m.query(ls, "tnx.count") {
		n += t.Len()
	}
	ls.Push(m.rt.vm.Number(float64(n)))
	return 1
}

// query returns the types that the first argument selects, of those that the
// running code may see.
func (m *mod) query(ls *lua.LState, function string) []*storage.Type {
	rt := m.rt
	rt.vm.Charge(ls, queryCost+len(rt.classes))
	var types []*storage.Type
	switch q := ls.Get(1); {
	case q.Type() == lua.LTString:
		definition, err := m.Entity(q.String())
		rt.check(ls, err)
		for _, c := range rt.classes {
			if c.Is(definition) {
				types = append(types, c.stored)
			}
		}
	case isTable(q):
		types = slices.Clone(m.signatureQuery(ls, q).Types())
	default:
		badArgument(ls, function, 1, "an entity type's name or { with = {…}, without = {…} }", q)
	}
	if rt.running.cosmetic || rt.running.test || len(types) == 0 {
		return types
	}
	name := rt.app.Definition(types[0]).Name
	if types = slices.DeleteFunc(types, (*storage.Type).Cosmetic); len(types) == 0 {
		lua51.Raise(ls, "the simulation cannot query "+name+", which is cosmetic", promote(name))
	}
	return types
}

func (m *mod) signatureQuery(ls *lua.LState, q lua.LValue) *storage.Query {
	keys := []string{"with", "without"}
	var lists [2][]*schema.Component
	for key, names := range entries(ls, q) {
		text := m.rt.vm.ToString(ls, key)
		which := slices.Index(keys, text)
		if which < 0 {
			lua51.Raise(ls, fmt.Sprintf("a query has no key %.80q", text), diag.Suggest(text, keys))
		}
		if names.Type() == lua.LTString {
			list := newTable()
			list.Append(names)
			names = list
		}
		if !isTable(names) {
			lua51.Raise(ls, fmt.Sprintf("%s must be a list of component names, not %s", text, typeName(names)), "")
		}
		for _, name := range entries(ls, names) {
			component, err := m.Component(m.rt.vm.ToString(ls, name))
			m.rt.check(ls, err)
			m.rt.vm.Charge(ls, queryCost)
			lists[which] = append(lists[which], component)
		}
	}
	return m.rt.app.Query(lists[0], lists[1])
}
