package lua51_test

import (
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func TestSyntaxErrors(t *testing.T) {
	checkRows(t, tier.sandbox, []row{
		{"#!/usr/bin/lua\r\n\rerror('x')", "m.lua:3: x"},
		{"x = “a”", `m.lua:1:5: unexpected curly quote “ [write a straight quote, " or ']`},
		{"x = 1\nlocal y = = 2", "m.lua:2:11: expected an expression, found '='"},
		{"x = 1\n  y = 'abc\nz = 2", "m.lua:2:7: unfinished string…"},
		{"--[[ never\nclosed", "m.lua:1:1: unfinished long comment [close it with ]]]"},
		{"x = 1e", "m.lua:1:5: malformed number '1e'"},
		{`x = "\300"`, "m.lua:1:6: escape sequence too large…"},
		{"function f()\n  x = 1\n", "m.lua:2:7: expected 'end' to close the 'function' on line 1, found the end of the file"},
		{"function f()\n  if x then\n    y()\nend\n", "m.lua:4:1: expected 'end' to close the 'function' on line 1, found the end of the file " +
			"[going by the indentation, the 'if' on line 2 lacks its 'end']"},
		{"x = 1\nend", "m.lua:2:1: expected the end of the file, found 'end' [this 'end' has no block to close]"},
		{"t = {a = 1\n b = 2}", "m.lua:2:2: expected '}' to close the '{' on line 1, found 'b' [a comma may be missing before it]"},
		{"if x = 1 then end", "m.lua:1:6: expected 'then', found '=' [write == to compare]"},
		{"if x != 1 then end", "m.lua:1:6: unexpected '!=' [write ~= for 'not equal']"},
		{"x += 1", "m.lua:1:3: unexpected '+=' [write x = x + y]"},
		{"goto done", "m.lua:1:1: 'goto' is not supported [Lua 5.1 has no goto…"},
		{"::done::", "m.lua:1:1: unexpected '::' [Lua 5.1 has no goto…"},
		{"while x do continue end", "m.lua:1:12: Lua has no 'continue'…"},
		{"local end = 1", "m.lua:1:7: expected a name, found 'end' ['end' is a reserved word]"},
		{"while x do f(function() break end) end", "m.lua:1:25: 'break' is not inside a loop"},
		{"function f() return ... end", "m.lua:1:21: cannot use '...' outside a vararg function…"},
		{"return 1\nx = 2", "m.lua:2:1: expected the block to end after 'return', found 'x'…"},
		{"(x) = 1", "m.lua:1:1: only a variable or a field can be assigned to"},
		{"x.y", "m.lua:1:1: this is not a statement…"},
		{"x = a:b", "m.lua:1:7: expected the arguments of 'b'…"},
		{"f()\n(g)()", "m.lua:2:1: ambiguous syntax…"},
	})
}

func TestRuntimeErrors(t *testing.T) {
	checkRows(t, tier.sandbox, []row{
		{`local t = {}; return t.foo.bar`, "m.lua:1: attempt to index field 'foo' (a nil value)"},
		{`local t = {}; t.foo.bar = 1`, "m.lua:1: attempt to index field 'foo' (a nil value)"},
		{`local x; return x[{}]`, "m.lua:1: attempt to index local 'x' (a nil value)"},
		{`piars({})`, "m.lua:1: attempt to call global 'piars' (a nil value) [did you mean 'pairs'?]"},
		{`return math.sqr(2)`, "m.lua:1: attempt to call field 'sqr' (a nil value) [did you mean 'sqrt'?]"},
		{`local M = {update = 1}; (function() M:updat() end)()`, "m.lua:1: attempt to call method 'updat' (a nil value) [did you mean 'update'?]"},
		{`os.time()`, "m.lua:1: attempt to index global 'os' (a nil value) [os is not available to scripts]"},
		{`table.unpack{}`, "m.lua:1: attempt to call field 'unpack' (a nil value) [in Lua 5.1 it is the global unpack]"},
		{`local M = {}; function M:f() return self.x end; M.f()`, "m.lua:1: attempt to index local 'self' (a nil value) [was the method…"},
		{`local u; (function() return 1 + u end)()`, "m.lua:1: attempt to perform arithmetic on upvalue 'u' (a nil value)"},
		{`local s = "x"; return 2 * s`, "m.lua:1: attempt to perform arithmetic on local 's' (a string value)"},
		{`return {} % 2`, "m.lua:1: attempt to perform arithmetic on a table value"},
		{`local b = true; return "a" .. b .. "c"`, "m.lua:1: attempt to concatenate local 'b' (a boolean value)"},
		{`return #zzz`, "m.lua:1: attempt to get length of global 'zzz' (a nil value)"},
		{`return 1 < "2"`, "m.lua:1: attempt to compare number with string"},
		{`return {} <= {}`, "m.lua:1: attempt to compare two table values"},
		{`table.sort{1, "a"}`, "m.lua:1: attempt to compare string with number"},
		{`for k in {} do end`, "m.lua:1: attempt to call a table value [a for loop needs an iterator…"},
		{`for i = 1, nil do end`, "m.lua:1: 'for' limit must be a number [it is a nil value]"},
		{`local t = {}; t[nil] = 1`, "m.lua:1: table index is nil"},
		{`return {[0 / 0] = 1}`, "m.lua:1: table index is NaN"},
		{`local t = {}; setmetatable(t, {__index = t}); return t.x`, "m.lua:1: loop in gettable…"},
		{`local t = {}; t[9] = 1; setmetatable(t, {__index = t}); return t.x`, "m.lua:1: loop in gettable…"},
		{`local t = {}; setmetatable(t, {__newindex = t}); t.x = 1`, "m.lua:1: loop in settable…"},
		{`return setmetatable({}, {__index = 1}).x`, "m.lua:1: attempt to index an __index that is neither…"},
		{"local t = {}\nreturn 1 +\n2 *\nt.x", "m.lua:3: attempt to perform arithmetic on field 'x' (a nil value)"},
		{`error({code = 1})`, "m.lua:1: (error object is a table value)"},
		{`return pcall(nil)`, "false m.lua:1: attempt to call a nil value"},
		{`error("plain", 0)`, "m.lua:1: plain"},
		{`math.randomseed(1)`, "m.lua:1: math.randomseed is not available [the engine seeds math.random, so that runs repeat; use --seed]"},
	})
}

func failure(t *testing.T, s sandbox, src string) *lua51.Error {
	t.Helper()
	_, err := s.run(src)
	e, ok := errors.AsType[*lua51.Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	return e
}

// withReentry adds call(f), which calls back into Lua as a host does, and
// ignore(f), which drops any error.
func withReentry(t tier) sandbox {
	s := t.sandbox()
	s.define("call", func(a lua51.Args) []lua51.Value {
		v, err := s.Call(a.Get(1))
		if e, ok := errors.AsType[*lua51.Error](err); ok {
			e.Cause = io.EOF
			s.Rethrow(e)
		}
		return a.Give(v)
	})
	s.define("ignore", func(a lua51.Args) []lua51.Value {
		_, _ = s.Call(a.Get(1))
		return nil
	})
	return s
}

func TestTraceCrossesHostAndTailCalls(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		e := failure(t, withReentry(tier), `local M = {}
		function M:fail() missing.x = 1 end
		local function tail() return M:fail() end
		local function middle() tail() end
		function M.top() call(function() middle() end) end
		M.top()`)
		var want []lua51.Step
		for i, name := range []string{"M:fail", "middle", "anonymous function", "M.top", "main chunk"} {
			want = append(want, lua51.Step{File: "m.lua", Line: []int{2, 4, 5, 5, 6}[i], Function: name})
		}
		if !slices.Equal(e.Trace, want) || e.Line != 2 || !errors.Is(e, io.EOF) {
			t.Errorf("got %#v", e)
		}
	})
}

func TestTraceIsBounded(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		if e := failure(t, tier.sandbox(), `local function f() f() end; f()`); len(e.Trace) != limit.TraceFrames {
			t.Errorf("the trace has %d frames", len(e.Trace))
		}
	})
}

func TestHostErrors(t *testing.T) {
	checkRows(t, func(tier tier) sandbox {
		s := withReentry(tier)
		s.define("raise", func(lua51.Args) []lua51.Value { s.Raise("no", "a hint"); return nil })
		s.define("abort", func(lua51.Args) []lua51.Value { s.Abort("stop", ""); return nil })
		s.define("wrap", func(lua51.Args) []lua51.Value { s.Rethrow(io.EOF); return nil })
		s.define("crash", func(lua51.Args) []lua51.Value { panic("oops") })
		s.define("where", func(a lua51.Args) []lua51.Value {
			file, line := s.Where()
			return a.Give(heap.String(file), lua51.Integer(line))
		})
		return s
	}, []row{
		{"\nraise()", "m.lua:2: no [a hint]"},
		{"\nreturn pcall(raise)", "false m.lua:2: no"},
		{"return pcall(call, function()\nraise() end)", "false m.lua:2: no"},
		{"return pcall(abort)", "m.lua:1: stop"},
		{"return ignore(abort)", "m.lua:1: stop"},
		{"wrap()", "m.lua:1: EOF"},
		{"pcall(crash)", "m.lua:1: internal error: oops…"},
		{"\n\nreturn where()", "m.lua 3"},
		{"call(1)", "m.lua:1: attempt to call a number value"},
		{"local n = 0; local function inc() n = n + 1 end; ignore(error); inc(); return n", "1"},
	})
}
