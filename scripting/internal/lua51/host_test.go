package lua51_test

import (
	"math"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

func withHostValues(members func(string) bool) func() sandbox {
	return func() sandbox {
		vm := lua51.New(lua51.Options{Members: members})
		s := sandbox{vm, vm.NewEnv()}
		state := store{&lua.LTable{Metatable: lua.LNil}}
		body := newRecord(vm, map[string]lua.LValue{"X": lua.LNumber(1), "Y": lua.LNumber(2)})
		s.env.RawSetString("state", state)
		s.env.RawSetString("entity", newRecord(vm, map[string]lua.LValue{
			"Body": body, "State": state, "Flag": lua.LFalse,
			"same": s.Function("same", func(ls *lua.LState) int { ls.Push(ls.Get(1)); return 1 }),
		}))
		return s
	}
}

// Members is only a hint, so each row must hold with and without it.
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
	checkRows(t, withHostValues(isCapitalised), rows)
	checkRows(t, withHostValues(nil), rows)
}

func TestKeysAreDenseAndScriptsCannotAddThem(t *testing.T) {
	s := withHostValues(nil)()
	first := s.Key("first")
	s.mustRun(t, `for i = 1, 10 do pcall(function() return entity["k" .. i] end) end`)
	if s.Key("first") != first || s.Key("second").ID != first.ID+1 {
		t.Error("keys are not interned densely")
	}
}

func TestCallDoesNotAllocate(t *testing.T) {
	s := newSandbox()
	fn := s.mustRun(t, `return function(a, b) return b end`)
	allocations := testing.AllocsPerRun(100, func() {
		s.SetBudget(100)
		if v, err := s.Call(fn, lua.LTrue, fn); v != fn || err != nil {
			t.Fatal(v, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestNumberBoxesEachValueSeparately(t *testing.T) {
	s := newSandbox()
	var boxes []lua.LValue
	for i := range 200 {
		boxes = append(boxes, s.Number(float64(i)))
	}
	for i, box := range boxes {
		if box != lua.LNumber(i) {
			t.Fatalf("box %d holds %v", i, box)
		}
	}
	if math.Signbit(float64(s.Number(math.Copysign(0, -1)).(lua.LNumber))) {
		t.Error("negative zero survived")
	}
}

func TestIntrospection(t *testing.T) {
	s := newSandbox()
	chunk, err := s.Load("m.lua", []byte("local M, K = {}, 2\nfunction M:f(dt)\nreturn 1 + 2, K, super, math\nend\nreturn M.f"), s.env,
		lua51.Local{Name: "super", Value: lua.LTrue})
	if err != nil {
		t.Fatal(err)
	}
	v, err := s.Call(chunk)
	if err != nil {
		t.Fatal(err)
	}
	fn := v.(*lua.LFunction)
	s.Freeze(fn)

	source, ok := s.Source(fn)
	if !ok || source.File != "m.lua" || !slices.Equal(source.Func.ParList.Names, []string{"self", "dt"}) {
		t.Fatalf("got %+v", source)
	}
	if sum, ok := source.Func.Stmts[0].(*ast.ReturnStmt).Exprs[0].(*ast.ArithmeticOpExpr); !ok || sum.Line() != 3 {
		t.Error("the tree is not as it was written")
	}
	for name, want := range map[string]lua.LValue{"K": lua.LNumber(2), "super": lua.LTrue, "math": lua.LNil} {
		if got, ok := s.Upvalue(fn, name); got != want || ok != (want != lua.LNil) {
			t.Errorf("upvalue %s is %v, %v", name, got, ok)
		}
	}
	for _, name := range []string{"math.sqrt", "assert"} {
		builtin := s.mustRun(t, "return "+name).(*lua.LFunction)
		if _, ok := s.Source(builtin); ok || s.Builtin(builtin) != name || s.Builtin(fn) != "" {
			t.Errorf("%s is known as %q", name, s.Builtin(builtin))
		}
	}
}
