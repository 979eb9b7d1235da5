package lua51_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/systems/portable"
)

//go:embed testdata/faults.lua
var faultsSource string

func TestKnownFaultsOfGopherLua(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		s := tier.sandbox()
		game := s.mustRun(t, faultsSource)
		if _, err := s.Call(game.Table().Get(heap.String("on_start")), game); err != nil {
			t.Fatal(err)
		}
	})
}

// series joins format applied to 1..n.
func series(n int, format, between string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(parts, between)
}

// languageRows give the same in PUC Lua; see TestRowsMatchPUCLua.
var languageRows = []row{
	{`local t, d = {}, "e"; g, t.d = 1, d; return g, t.d`, "1 e"},
	{`local t, i = {}, 1; t[i], i = "a", 2; i, t[i] = 3, "b"; return t[1], t[2], t[3]`, "a b nil"},
	{`local t, i = {}, 1; local function f() i = 2; return "v" end; t[i] = f(); return t[1], t[2]`, "nil v"},
	{`local t = {` + series(50, "%d", ",") + `, x = math.pi}; return t[1], #t`, "1 50"},
	{`local t = {` + series(50, "%d", ",") + `, unpack{7, 8}}; return t[1], t[52], #t`, "1 8 52"},
	{`local t = {` + series(30000, "%d", ",") + `}; return #t, t[25551], type(tostring), ("x"):rep(2)`, "30000 25551 function xx"},
	{`local t = {` + series(400, "k%[1]d = %[1]d.5", ",") + `}; t.late = t.k400 + 0.25; return t.late`, "400.75"},
	{`local t = {[1] = "a", [3] = "c", "b"}; return t[1], t[3]`, "b c"},
	{`local t = {[3] = "c", "a", "b"}; return t[3], table.concat(t, "", 1, 3)`, "c abc"},
	{`local fs = {}; local i = 0; repeat i = i + 1; local x = i; fs[i] = function() return x end until x == 2; return fs[1](), fs[2]()`, "1 2"},
	{`local goto = 1; return goto`, "1"},
	{`local function f() return 1, 2 end; return ((f())), f()`, "1 1 2"},
	{`local function down(n) if n == 0 then return "done" end return down(n - 1) end; return down(100000)`, "done"},
	{`local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end; return depth(7000)`, "7000"},
	{`return 0010, 1e999, -1e999, 0xff, .5e1, 3 .. 4`, "10 inf -inf 255 5 34"},
	{`return 1 % 0.1, 5 % -3, -5 % 3, 2 ^ 10, 2 ^ -1, -2 ^ 2, 2 ^ 3 ^ 2`, "0 -1 1 1024 0.5 -4 512"},
	{`local a, b = 1, 0.1; return a % b, "010" * 1, " 0x10 " + 0, -"2", "1e1" % "3"`, "0 10 16 -2 1"},
	{`return 2 ^ 53 .. "", 2 ^ 63, 1e14, 123456789012345, 1e-5, 100`, "9.007199254741e+15 9.2233720368548e+18 1e+14 1.2345678901234e+14 1e-05 100"},
	{`local n = 0; for i = "1", "3" do n = n + i end; return n`, "6"},
	{`return #setmetatable({1}, {__len = function() return 9 end})`, "1"},
	{`return "a\0b" < "a\0c", "a" < "B", "\200" > "z"`, "true false true"},
	{"--[==x\nreturn [[\nfirst\r\nsecond]], '\\\n'\f", "first\nsecond \n"},

	{`local t = {}; t[6e7] = 1; t[1e7] = nil; return t[6e7], #t, next(t)`, "1 0 60000000 1"},
	{`local t = {}; t[3] = 3; t[2] = 2; local before = #t; t[1] = 1; return before, #t, getmetatable(t)`, "0 3 nil"},
	{`local t = setmetatable({}, {__index = function(_, k) return -k end}); t[900] = 1; return t[900], t[901], rawget(t, 900)`, "1 -901 1"},
	{`local t = {}; t[900] = 1; setmetatable(t, {__index = {x = 2}, __call = function() return 3 end}); return t[900], t.x, t()`, "1 2 3"},
	{`local t = {1, 2, 3, x = 1, y = 2, [70] = 1, [90] = 1}; local n = 0; for k in pairs(t) do t[k] = nil; n = n + 1 end; return n, next(t)`, "7 nil"},
	{`local t = {1, 2, 3, x = 1}; local n = 0; for k in pairs(t) do n = n + 1; if k == 3 then table.remove(t) end end; return n`, "4"},
	{`local t = {}; for i = 1, 500 do t[i * 100] = i; t[(i - 3) * 100] = nil end; local n = 0; for _, v in pairs(t) do n = n + v end; return n`, "1497"},

	{`local function f() error("x", 2) end` + "\n" + `return pcall(function()` + "\n" + `f() end)`, "false m.lua:3: x"},
	{`local t = setmetatable({}, {__newindex = function() error("x", 2) end})` + "\n" + `return pcall(function() t.k = 1 end)`, "false m.lua:2: x"},
	{`local function f() error("x", 2) end; return pcall(function() return f() end)`, "false x"},
	{`return pcall(error, "x"), select(2, pcall(error, "100%d")), select(2, pcall(error))`, "false 100%d nil"},
	{`local e = {}; return select(2, pcall(error, e)) == e`, "true"},
	{`return xpcall(error, error)`, "false error in error handling"},
}

func TestLanguage(t *testing.T) { checkRows(t, tier.sandbox, languageRows) }

func TestResultsAreTheSameEverywhere(t *testing.T) {
	checkRows(t, tier.sandbox, []row{
		{`local z, m = 0, -1; return 1 / -z, 1 / (z * m), 1 / (z / m), 1 / -0, 1 / (0 * -1), 1 / (-1e-200) ^ 3`, "inf inf inf inf inf inf"},
		{`return 1 / math.ceil(-0.5), 1 / math.fmod(-4, 2), 1 / tonumber("-0"), 1 / math.modf(-0.5), 1 / ("-0" * 1)`, "inf inf inf inf inf"},
		{`local t = {X = 0}; t.Y = 1 / -t.X; return t.Y, 1 / (t.X * -1)`, "inf inf"},
		{`local nan = 0 / 0; return nan, -nan, nan .. "", ("%f %5G %d"):format(-nan, nan, nan)`, "nan nan nan nan   NAN 0"},
		{`return math.min(0 / 0, 1), math.min(1, 0 / 0), math.max(0 / 0, 1), math.max(1, 0 / 0)`, "nan 1 nan 1"},
		{`return tostring({}), tostring(type), tostring(function() end)`, "table function function"},
		{`return ("abc"):sub(1, math.huge), ("abc"):sub(-math.huge), ("%d"):format(1e19)`, "abc abc 9223372036854775807"},
		{`local t = {"a", z = 1, y = 1}; t[50] = 1; t[9] = 1; local s = ""; for k in pairs(t) do s = s .. k .. " " end; return s`, "1 50 9 z y "},
		{`return next(math), next(math, "abs")`, "abs acos function"},
		{`local t = {}; for i = 1, 100 do t[i] = {k = i % 2, i = i} end; table.sort(t, function(a, b) return a.k < b.k end)
		  for i = 2, 100 do assert(t[i - 1].k < t[i].k or t[i - 1].i < t[i].i) end; return t[1].i`, "2"},
		{`return math.random(), math.random(4), math.random(-8, -5)`, "0.75 4 -5"},
		{`return io, os, debug, coroutine, load, loadstring, dofile, getfenv, setfenv, collectgarbage, require, print`, strings.Repeat("nil ", 11) + "nil"},
	})
}

func TestPowerIsPortableWhetherFoldedOrNot(t *testing.T) {
	want := portable.Pow(1.7, 0.3)
	for _, src := range []string{`return 1.7 ^ 0.3`, `local x = 1.7; return x ^ 0.3`, `return math.pow(1.7, 0.3)`, `local t = {X = 1.7}; return t.X ^ 0.3`} {
		for _, tier := range tiers {
			if got := tier.sandbox().mustRun(t, src).Float(); got != want {
				t.Errorf("%s, %s, gave %v, want %v", src, tier.name, got, want)
			}
		}
	}
}

func TestEnvironmentsAreSeparate(t *testing.T) {
	first := interpreter.sandbox()
	second := sandbox{first.VM, first.NewGlobals(heap.Unordered)}
	first.mustRun(t, `shared = 1; math.floor = nil; function string.twice(s) return s .. s end`)
	row{want: "1 nil abab true"}.check(t, first.show(`return shared, math.floor, ("ab"):twice(), _G._G == _G`))
	row{want: "nil function nil"}.check(t, second.show(`return shared, math.floor, ("ab").twice`))
}
