package lua51_test

import (
	"strings"
	"testing"
)

// compareBodies runs each as a function of k, often enough to be translated, and with budgets that end all through it.
func compareBodies(t *testing.T, top string, bodies []string) {
	const ample, stops = 1_000_000, 7
	for _, body := range bodies {
		src := top + "local function run(k)\n" + body + "\nend\nreturn function() for i = 1, 24 do out(pcall(run, i % 4 + 1)) end run(2) end"
		_, whole := transcript(t, interpreter, src, ample)
		for i := range stops {
			budget := ample
			if i > 0 {
				budget = whole * i / stops
			}
			want, _ := transcript(t, interpreter, src, budget)
			if last := want[len(want)-1]; strings.Contains(last, "internal error") {
				t.Errorf("%s: %s", body, last)
			}
			for _, tier := range tiers[1:] {
				got, _ := transcript(t, tier, src, budget)
				if d := firstDifference(got, want); d != "" {
					t.Errorf("%s\nbudget %d, %s: %s", body, budget, tier.name, d)
					break
				}
			}
		}
	}
}

func TestTiersAgreeOnTablesThatMayNotBeMade(t *testing.T) {
	compareBodies(t, vectorClass+`
local Odd = {__metatable = "hidden", __pow = function(a, b, c) return c or b end, __unm = function(a, b) return b.x end}
function Odd.__mod() end
function Odd.__add(a, b) error("sum", 2) end
function Odd.__sub(a, b) return error("difference") end
function Odd.__div(a, b) return id(b), 2 end
function Odd.__mul(a, b) a = b; return a end
local Shout = setmetatable({}, {__call = function(_, level) error("shout", level) end})
local Many = setmetatable({}, {__call = function(_, ...) return select("#", ...), ... end})
local function odd(x) return setmetatable({x = x}, Odd) end
local function find(k) for _, way in ipairs(WAYS) do if way[1] < k - 2 then return {x = way[2]} end end return {x = k} end
local function uneven(v, k) v.x = v.x + 1; setmetatable(v, V); if k > 2 then return 1, 2 end return 3 end
local function both(v) return v, v end
`, []string{
		`out(odd(k) ^ 2, odd(k) ^ k, 2 ^ odd(k) ~= nil, -odd(k), odd(k) % 1, odd(k) * k, odd(k) / k, getmetatable(odd(k)))`,
		`return odd(k) + 1`, `return 1 - odd(k)`, `return setmetatable(odd(k), V)`, `return new(k) ^ 2`, `return new(k) + nil`,
		`return Shout(k)`, `Shout(k)`, `out(Many(k, nil)) return Many()`, `for a in V(k) do end`, `return new(k):missing()`, `return new(k).z.y`,
		`out(find(k).x, find(k + 1).x + find(0).x)`,
		`local v = {x = k}; out(uneven(v, k)); out(v.x, v.w)`,
		`local a, b = both({x = k}); a.x = 9; out(b.x)`,
		`local a, b = {x = 1}, {x = 2}; for i = 1, k do a, b = b, a; out(a.x, b.x) end`,
		`local a, b = {x = 1}, {x = 0}; for i = 1, k do a.x = a.x + 1; out(b.x); b = a end`,
		`local a = {x = 0}; for i = 1, k do local b = {x = i}; b.x = b.x + a.x; local old = a.x; a = b; out(old, a.x) end`,
		`local a = {x = 1}; for i = 1, k do out(a.y, a.w); a.y = i; setmetatable(a, V) end`,
		`local a = {x = k}; local n = a.x; a.x = 0; out(n, a.x)`,
		`local a = {x = k, y = 1}; a = {x = a.y, y = a.x}; out(a.x, a.y); a = {y = a.x, x = a.y}; out(a.x, a.y)`,
		`local a = {x = k}; local _ = k > 2 or setmetatable(a, V); out(a.w)`,
		`local a = setmetatable({w = k > 2 and k or nil}, V); out(a.w)`,
		`local a = {f = id}; out(a.f((function() a.f = nil end)()))`,
		`local a = {x = k}; repeat local b = a; a = {x = b.x - 1} until b.x < 2; out(a.x)`,
		`local fs = {}; for i, way, none in ipairs(WAYS) do fs[i] = function() i = i + k; return i, way[1], none end end out(fs[1]()) out(fs[1]()) out(fs[3]())`,
		`for i in ipairs(WAYS) do for name, rate in pairs(RATES) do if rate > k then break end i = i + rate; out(i, name) end if i > k + 3 then return i end end`,
		`for i, way in ipairs(WAYS) do ` + strings.Repeat(`out(way[1] + k, i) `, 30) + `if i == k then break end if k > 3 then return {x = i} end end`,
		`for _, way in ipairs(WAYS) do way[1] = k end`, `for name in pairs(RATES) do out(name.x.y) end`,
	})
}

func TestTiersAgreeOnWhatNativeCodeAssumes(t *testing.T) {
	compareBodies(t, `
local LONG, Loud = ("k"):rep(500), {__newindex = function(_, k) out("new", k) end, __index = function(_, k) return k end}
local function range(n) local t = {} for i = 1, n do t[i] = i end return t end
`, []string{
		`local a = id({}); local b = k > 2 and a or id({}); a.x = 1; b.y = 2; a.z = 3; b.x = 4; out(a, b)`,
		`local x = k + 1; local y = x; if k > 2 then x = "7" end out(x + y, y); x = y * 2; out(x, y)`,
		`local a, b, c, d, e, f, g, h, i, j, l, m, n, o = k+1, k+2, k+3, k+4, k+5, k+6, k+7, k+8, k+9, k*2, k*3, k*4, k*5, k*6
		 if k > 2 then a = b * c + d * e end out(a - b - c - d - e - f - g - h - i - j - l - m - n - o, a % o, math.min(b, n))`,
		`local t = range(100); for i = 90, 104 do t[i] = k < 4 and t[i - 1] + 1 or "x" .. i end out(#t, t[0], t[1.5], t[-1], t[100], t[200])`,
		`local t = range(100); t[300] = k; local n = 0; for i, v in ipairs(t) do n = n + v + (t[i * 3] or 0) end out(n)`,
		`local t = id({a = 1, b = 2, 3, 4}); if k > 2 then setmetatable(t, Loud) end
		 for _, key in ipairs({"a", "b", 1, 2, 3}) do t[key] = nil; out(t[key]); t[key] = k; t[key] = false; out(t[key], t.a) end`,
		`local t = id({["` + strings.Repeat("k", 500) + `"] = 1}); for key in pairs(t) do for i = 1, 3 do t[key] = t[key] + t[LONG] end end out(t[LONG])`,
		`for _, s in ipairs({"", "ab", "axb", "ayb", "a" .. ("x"):rep(k) .. "b", 5e-324 * 50, LONG}) do out(s == "", s == "axb", s == LONG) end`,
		`for a, b, c in ipairs(range(k)) do out(a, b, c) end for i = k, 1, -1 do out(i) end for i = 1, k do break end`,
		`for i = 1, 4 do local t = id({}); t.a = k; t.b = i % 4 > 0 and i or nil; t.c = 1; out(t) end`,
		`for i = 1, 4 do local t = id(i % 2 == 0 and {a = 1, b = 2} or {b = 3, [true] = k > 3 or nil}); out(t.a, t.b) end`,
		`local t = setmetatable(id({a = 1}), Loud); for i = 1, 4 do t.a = i < k + 1 and i or nil end out(t)`,
		`local function step(limit, i) if i < limit then return i + 1 end end for i in step, k, 0 do out(i, (step(0, i))) end`,
		`local n = 0; local function add(x, y) n = n + x; if y then return end return n end add(k); out(add(1, 2), (add(k)), n)`,
	})
}
