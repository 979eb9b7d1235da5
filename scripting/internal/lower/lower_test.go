package lower_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const prelude = `local V, SPEED, WAYS = {}, { walk = 2 }, { 1, -1 }; V.__index = V; ` +
	`local function new(x, y) local v = setmetatable({}, V); v.x, v.y = x, y; return v end; ` +
	`function V.__add(a, b) return new(a.x + b.x, a.y + b.y) end; ` +
	`function V:half() if self.x > 0 then return new(self.x / 2, self.y / 2) end return self end; ` +
	`setmetatable(V, { __call = function(_, x, y) return new(x, y) end }); `

// listing returns the program of a function of a and b, in a file that has been frozen.
func listing(t *testing.T, body string) string {
	t.Helper()
	vm := lua51.New(lua51.Options{})
	globals := vm.NewGlobals()
	chunk, err := vm.Load("m.lua", []byte(prelude+"return function(a, b) "+body+" end"), globals)
	if err != nil {
		t.Fatal(err)
	}
	fn, err := vm.Call(chunk)
	if err != nil {
		t.Fatal(err)
	}
	vm.Freeze(fn, globals.Value())
	c := &lower.Compiler{VM: vm}
	return c.Program(c.Code(lua51.FunctionOf(fn)), nil).String()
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
