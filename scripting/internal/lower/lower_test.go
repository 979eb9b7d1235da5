package lower_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const prelude = `local V, SPEED, WAYS = {}, { walk = 2 }, { 1, -1 }; V.__index = V; ` +
	`local function new(x, y) local v = setmetatable({}, V); v.x, v.y = x, y; return v end; ` +
	`function V.__add(a, b) return new(a.x + b.x, a.y + b.y) end; ` +
	`function V:half() if self.x > 0 then return new(self.x / 2, self.y / 2) end return self end; ` +
	`setmetatable(V, { __call = function(_, x, y) return new(x, y) end }); `

// load returns a function of a and b, in a file that has been frozen.
func load(t *testing.T, body string) (*lua51.VM, *lua51.Function) {
	t.Helper()
	vm := lua51.New(lua51.Options{})
	globals := vm.NewGlobals(heap.Unordered)
	chunk, err := vm.Load("m.lua", []byte(prelude+"return function(a, b) "+body+" end"), globals)
	if err != nil {
		t.Fatal(err)
	}
	fn, err := vm.Call(chunk)
	if err != nil {
		t.Fatal(err)
	}
	vm.Freeze(fn, globals.Value())
	return vm, lua51.FunctionOf(fn)
}

func listing(t *testing.T, body string) string {
	t.Helper()
	vm, fn := load(t, body)
	c := &lower.Compiler{VM: vm}
	return c.Program(c.Code(fn), nil).String()
}

// count returns how many instructions of a listing have a name.
func count(listing, name string) (n int) {
	for line := range strings.Lines(listing) {
		if strings.Fields(line)[2] == name {
			n++
		}
	}
	return n
}

func TestWhatIsLeftToRun(t *testing.T) {
	for body, want := range map[string]map[string]int{
		`return SPEED.walk * math.sqrt(16) + a`:                          {"get": 0, "sqrt": 0, "multiply": 0, "add": 1},
		`if SPEED.run then print(a) end`:                                 {"call": 0, "test": 0},
		`for _, way in ipairs(WAYS) do a = a + way end return a`:         {"iterate": 0, "call": 0, "add": 2},
		`for _, way in ipairs(b) do a = a + way end return a`:            {"iterate": 1, "add": 1},
		`local t = { x = a }; t.y = b; return t.x + t.y`:                 {"table": 0, "get": 0},
		`return (V(a, b) + V(1, 2)):half().y`:                            {"table": 0, "call": 0},
		`local v = V(a, a); for i = 1, b do v = v + v end return v.x`:    {"table": 0, "call": 0},
		`local v = a and V(a, a) or V(b, b); return v.x`:                 {"table": 0},
		`local v = V(a, b); b.last = v`:                                  {"table": 1},
		`local v, w = V(a, b), V(b, a); return v == w`:                   {"table": 2},
		`local v = V(a, b); local w = v:half(); w.x = 1; return v.x`:     {"table": 1},
		`local t = { x = a }; if b then setmetatable(t, V) end t:half()`: {"table": 1},
	} {
		got := listing(t, body)
		for name, n := range want {
			if count(got, name) != n {
				t.Errorf("%s: want %d of %s in\n%s", body, n, name, got)
			}
		}
	}
}

// Compiling is not charged to the budget, so no source may make it slow.
func TestLoweringTakesTimeInProportion(t *testing.T) {
	var stores strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&stores, "t.k%d = a ", i)
	}
	for name, body := range map[string]string{
		"loops that are too long to unroll": strings.Repeat("for _ in ipairs(WAYS) do ", 20) + strings.Repeat("a = a + 1 ", 5000) + strings.Repeat("end ", 20),
		"loops that leave no code":          strings.Repeat("for _ in ipairs(WAYS) do ", 7) + strings.Repeat("do local c = 1 + 2 end ", 20_000) + strings.Repeat("end ", 7),
		"many keys":                         "local t = {} " + stores.String(),
		"many metatables":                   "local t = {} " + strings.Repeat("setmetatable(t, a) ", 30_000),
	} {
		vm, fn := load(t, body)
		took := func(context *ir.Context) time.Duration {
			c, start := &lower.Compiler{VM: vm}, time.Now()
			c.Program(c.Code(fn), context)
			return time.Since(start)
		}
		if plain, optimised := took(lower.Flat), took(nil); optimised > 20*plain+time.Second/2 {
			t.Errorf("%s: took %v, and %v with no optimisation", name, optimised, plain)
		}
	}
}

func TestNestedClosuresDoNotMultiplyWithoutEnd(t *testing.T) {
	const depth, most = 20, 1_000_000
	vm, fn := load(t, strings.Repeat("for _ in ipairs(WAYS) do a(function() ", depth)+strings.Repeat("end) end ", depth))
	c, made := &lower.Compiler{VM: vm}, 0
	var compile func(*ir.Code)
	compile = func(code *ir.Code) {
		p := c.Program(code, nil)
		code.Generic, code.Programs = nil, nil
		made += len(p.Instrs)
		if made > most {
			t.Fatalf("made more than %d instructions", most)
		}
		for _, in := range p.Instrs {
			if in.Op == ir.Closure {
				compile(in.Code)
			}
		}
	}
	compile(c.Code(fn))
}
