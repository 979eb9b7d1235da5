package scripting

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A script cannot tell a plain table from a view of state, so whatever takes one takes both.

func isTable(v lua.LValue) bool {
	_, isView := v.(lua51.Table)
	return isView || v.Type() == lua.LTTable
}

// entries yields the keys and values of a table of either sort.
func entries(ls *lua.LState, table lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	host, ok := table.(lua51.Table)
	if !ok {
		return lua51.Entries(table.(*lua.LTable))
	}
	return func(yield func(key, v lua.LValue) bool) {
		for key, v := host.Next(ls, lua.LNil); key != lua.LNil && yield(key, v); {
			key, v = host.Next(ls, key)
		}
	}
}

// A field of a table that Go builds for scripts.
type pair struct {
	name  string
	value lua.LValue
}

// newTable keeps the order of its pairs, which is the order that scripts iterate in.
func newTable(pairs ...pair) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	for _, p := range pairs {
		table.RawSetString(p.name, p.value)
	}
	return table
}
