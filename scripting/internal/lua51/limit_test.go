package lua51_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func TestBudgetStopsEverything(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		const big = `local s = ("a"):rep(1e5); local t = {}; for i = 1, 5000 do t[i] = i end; `
		for _, src := range []string{
			`while true do end`,
			`repeat until false`,
			`for i = 1, 2, 0 do end; for i = 2, 1, 0 do end`,
			`local function f() return f() end; f()`,
			`return pcall(function() while true do end end)`,
			`while true do xpcall(function() while true do end end, function() while true do end end) end`,
			`return ignore(function() while true do end end)`,
			`for _ in math.abs, 1 do end`,
			`("a"):rep(100):find(".-.-.-.-.-b")`,
			`table.insert({}, -2e9, 1)`,
			big + `for i = 1, 300 do local x = s .. s end`,
			big + `for i = 1, 300 do s:upper() end`,
			big + `for i = 1, 300 do s:find("b", 1, true) end`,
			big + `for i = 1, 300 do s:gsub("a", "") end`,
			big + `for i = 1, 300 do tonumber(s) end`,
			big + `for i = 1, 300 do table.sort(t) end`,
			big + `for i = 1, 300 do table.concat(t) end`,
			big + `for i = 1, 300 do table.remove(t, 1) end`,
			big + `for i = 1, 300 do unpack(t) end`,
		} {
			s := withReentry(tier)
			s.SetBudget(500_000)
			row{src, "m.lua:1: the script used up its budget of 500000 instructions…"}.check(t, s.show(src))
			row{"after the abort", "m.lua:1: the script used up…"}.check(t, s.show("return 1"))
			s.SetBudget(100)
			row{"with a new budget", "1"}.check(t, s.show("return 1"))
		}
	})
}

func TestBudgetIsExact(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		for _, budget := range []int{1003, 3003} {
			s := tier.sandbox()
			chunk, err := s.Load("m.lua", []byte(`for i = 1, ... do end`), s.globals)
			if err != nil {
				t.Fatal(err)
			}
			const overhead = 1 // the call
			for rounds, fits := range map[int]bool{budget - overhead: true, budget - overhead + 1: false} {
				s.SetBudget(budget)
				if _, err := s.Call(chunk, lua51.Integer(rounds)); (err == nil) != fits {
					t.Errorf("%d rounds in a budget of %d: %v", rounds, budget, err)
				}
			}
		}
	})
}

func TestRecursionIsBounded(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		for _, src := range []string{
			`local function f() return 1 + f() end; f()`,
			`local function f(...) f(1, ...) end; f()`,
			`local function wide() local ` + series(190, "v%d", ",") + ` end; local function tail() return wide() end; ` +
				`local function f() local ` + series(40, "v%d", ",") + `; tail(); f() end; f()`,
			`local function f() local ok, e = pcall(f); error(e, 0) end; f()`,
			`local function f() call(f) end; f()`,
			`local function f() ("a"):gsub(".", f) end; f()`,
			`local function f() table.sort({1, 2}, f) end; f()`,
			`return setmetatable({}, {__index = function(t, k) return t[k] end}).x`,
			`setmetatable({}, {__newindex = function(t, k) t[k] = 1 end}).x = 1`,
			`tostring(setmetatable({}, {__tostring = tostring}))`,
		} {
			s := withReentry(tier)
			if got := s.show(src); !strings.Contains(got, "m.lua:1: stack overflow") {
				t.Errorf("%s gave %.200s", src, got)
			}
			row{"afterwards", "1"}.check(t, s.show("return 1"))
		}
	})
}

func TestSizesAreBounded(t *testing.T) {
	const tooLong = "m.lua:1: the string would be longer than 4 MB"
	checkRows(t, tier.sandbox, []row{
		{`return #("x"):rep(2 ^ 20)`, "1048576"},
		{`("x"):rep(1e10)`, tooLong},
		{`local s = "x"; while true do s = s .. s end`, tooLong},
		{`local s = ("x"):rep(3e6); table.concat{s, s}`, tooLong},
		{`local s = ("x"):rep(3e6); ("%s%s"):format(s, s)`, tooLong},
		{`("xx"):gsub(".", ("y"):rep(3e6))`, tooLong},
		{`("a"):rep(300):find(("a?"):rep(300))`, "m.lua:1: pattern too complex"},
		{`("a"):rep(1e4):byte(1, -1)`, "m.lua:1: string slice too long"},
		{`local t = {}; for i = 1, 1e6 do t[#t + 1] = i end; local n = #t; while #t > 0 do t[#t] = nil end; return n`, "1000000"},
		{strings.Repeat(" ", limit.SourceBytes+1), "m.lua:1:1: the file is larger than 2 MB…"},
		{"x=" + strings.Repeat("{", 100000), "m.lua:1:202: the code is nested more than 200 levels deep…"},
		{"x=a" + strings.Repeat(".b", 100000), "m.lua:1:2006: the expression chains more than 1000 operations…"},
		{"x=a" + strings.Repeat("+a", 100000), "m.lua:1:2004: the expression chains more than 1000 operations…"},
		{"local " + series(201, "v%d", ","), "m.lua:1: the function has more than 200 local variables…"},
		{"f(" + series(300, "%d", ",") + ")", "m.lua:1: the function needs more than 250 registers…"},
		{"local " + series(61, "v%d", ",") + " return function() return " + series(61, "v%d", "+") + " end", "m.lua:1: the function uses more than 60 outer…"},
		{"return {" + series(270000, "%d", ";") + "}", "m.lua:1: the function is too large…"},
	})
}

func TestBranchesAndLoopsMayBeLongerThanAJump(t *testing.T) {
	const calls = 40000
	long := strings.Repeat("G(G) ", calls)
	checkRows(t, tier.sandbox, []row{
		{"local n = 0; function G() n = n + 1 end; for i = 1, 3 do if i == 3 then break elseif i == 1 then " + long + "end end return n", "40000"},
		{"local t = G and {" + strings.Repeat("G(G), ", calls) + "}; return t", "nil"},
	})
}

func TestHeapBackstop(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		s := tier.sandbox()
		s.SetBudget(1 << 28)
		const src = `local t, s = {}, ("x"):rep(4e6); return pcall(function() for i = 1, 400 do t[i] = s .. i end end)`
		row{src, "m.lua:1: the script has taken more than 200 MB of memory…"}.check(t, s.show(src))
	})
}

// FuzzScript checks that no text is an internal error, to load or to run, and that the tiers agree on it.
func FuzzScript(f *testing.F) {
	for _, r := range libraryRows {
		f.Add(r.src)
	}
	f.Add(faultsSource)
	f.Fuzz(func(t *testing.T, src string) {
		var shown []string
		for _, tier := range tiers {
			s := tier.sandbox()
			s.SetBudget(20_000)
			shown = append(shown, s.show(src))
		}
		if shown[0] != shown[1] || strings.Contains(shown[0], "internal error") && !strings.Contains(src, "internal") {
			t.Error(shown)
		}
	})
}
