package lua51_test

import (
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

func withHostValues(t tier) sandbox {
	s := t.sandbox()
	object := func(members map[string]lua51.Value) lua51.Value {
		table := s.NewTable()
		for name, v := range members {
			s.Define(table, name, v)
		}
		return record{s.VM, table, true}.value()
	}
	state := new(heap.Journal).NewTable(0).Value()
	s.Define(s.globals, "state", state)
	s.Define(s.globals, "entity", object(map[string]lua51.Value{
		"Body": object(map[string]lua51.Value{"X": lua51.Integer(1), "Y": lua51.Integer(2)}), "State": state, "Flag": heap.Bool(false),
		"same": lua51.NewBuiltin("same", func(a lua51.Args) []lua51.Value { return a.Values[:1] }),
	}))
	return s
}

func TestHostValues(t *testing.T) {
	const e = "local e = entity; local b = e.Body; "
	rows := []row{
		{e + `b.X = b.X + b.Y; e.Body.Y = b.X * -e.Body.Y; return b.X, b["Y"], e.Flag`, "3 -6 false"},
		{e + `b.X, b.Y = b.Y, b.X; return b.X, b.Y`, "2 1"},
		{e + `return type(e), tostring(e), e:same() == e, e == b, ({[e] = 1})[entity], getmetatable(e)`, "userdata a record true false 1 nil"},
		{e + "b.X = 5\nb.Y = b.X +\nb.Z", "m.lua:3: no member Z"},
		{e + "b.X = 5\nb.Y = e.Flag\nb.X = 6", "m.lua:2: cannot store that in Y"},
		{e + "b.X = 5\nb.Y = b.X * e.Flag", "m.lua:2: attempt to perform arithmetic on field 'Flag' (a boolean value)"},
		{e + "b.X = 5\nb.Y = b.X.Y", "m.lua:2: attempt to index field 'X' (a number value)"},
		{e + `local s = "10"; b.X = b.X + 1; b.Y = b.Y * s; b.X = b.X + b.Y; return b.X, b.Y`, "22 20"},
		{e + `local v = setmetatable({}, {__mul = function() b.X = 9; return 3 end}); b.Y = b.Y * v + b.X; return b.Y`, "12"},
		{e + `return e["no" .. "ne"]`, "m.lua:1: no member none"},
		{e + `return e[1]`, "m.lua:1: attempt to index a record with a number key…"},
		{e + `e[{}] = 1`, "m.lua:1: attempt to index a record with a table key…"},
		{e + `return #e`, "m.lua:1: attempt to get length of local 'e' (a userdata value)"},
		{e + `pairs(e)`, "m.lua:1: bad argument #1 to 'pairs' (table expected, got userdata)"},

		{e + `e.State.N = 1; e.State.N = e.State.N + 1; return state.N, state.M, type(state), tostring(state)`, "2 nil table table"},
		{`for i, v in ipairs{3, 1, 2} do state[i] = v end; table.sort(state); table.insert(state, 1, 0); table.remove(state)
		  return #state, table.concat(state), table.maxn(state), unpack(state)`, "3 012 3 0 1 2"},
		{`rawset(state, 1, "a"); state.k = "b"; local s = ""; for _, v in pairs(state) do s = s .. v end
		  for _, v in ipairs(state) do s = s .. v end; return s, rawget(state, "k"), next(state), (("k"):gsub(".", state))`, "aba b 1 b"},
		{`state.k = 1; return setmetatable({}, {__index = state}).k`, "1"},
		{`state[nil] = 1`, "m.lua:1: table index is nil"},
		{`state()`, "m.lua:1: attempt to call global 'state' (a table value)"},
		{`setmetatable(state, {})`, "m.lua:1: a state table cannot have a metatable…"},
	}
	checkRows(t, withHostValues, rows)
}

func TestScriptsCannotInternNames(t *testing.T) {
	s := withHostValues(interpreter)
	s.mustRun(t, `for i = 1, 10 do pcall(function() return entity["k" .. i] end); ({})["k" .. i] = 1 end`)
	if s.Names.Find("k") == nil || s.Names.Find("k1") != nil {
		t.Error("the names are not just those that the source spells out")
	}
}

func TestACompiledCallDoesNotAllocate(t *testing.T) {
	s := tiers[1].sandbox()
	fn := s.mustRun(t, `return function(a, b) local v = {x = 1}; for i = 1, 3 do v.x = v.x + math.sqrt(i) end; return b end`)
	allocations := testing.AllocsPerRun(100, func() {
		s.SetBudget(100)
		if v, err := s.Call(fn, lua51.Nil, fn); !v.Equal(fn) || err != nil {
			t.Fatal(v, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
