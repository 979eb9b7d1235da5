package lua51_test

import (
	"testing"
)

const frozenModule = `
counter = 0
local count, words = 0, ("a b"):gmatch("%a")
local config = {speed = 1, Size = 2, list = {3, 1}, [500] = "far", [{}] = true}
local Class = {__add = function(a, b) return a.n + b.n end}
Class.__index = Class
function Class:get() return self.n end
local object = setmetatable({n = 4}, Class)
local proxy = setmetatable({}, {__newindex = function(_, _, t) t.seen = true end})
return function() `

func TestFreeze(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		const hint = ", which is frozen [what a script creates while it loads is read-only afterwards; keep changing values in tnx.state or self.state, or set api = 2 under [mod]"
		refused := func(action string) string { return "m.lua:10: attempt to " + action + hint + "…" }
		for _, r := range []row{
			{`counter = 1`, refused("assign to global 'counter'")},
			{`fresh = 1`, refused("assign to global 'fresh'")},
			{`_G["counter"] = 1`, refused("assign to global 'counter'")},
			{`count = count + 1`, refused("assign to upvalue 'count'")},
			{`local x; x, count = 1, 2`, refused("assign to upvalue 'count'")},
			{`(function() (function() count = 1 end)() end)()`, refused("assign to upvalue 'count'")},
			{`config.speed = 2`, refused("assign to field 'speed' of upvalue 'config'")},
			{`config.Size = config.Size + 1`, refused("assign to field 'Size' of upvalue 'config'")},
			{`config.fresh = nil`, refused("assign to field 'fresh' of upvalue 'config'")},
			{`config.list[1] = 0`, refused("assign to item 1 of field 'list'")},
			{`config[500] = 0`, refused("assign to item 500 of upvalue 'config'")},
			{`for k in pairs(config) do if type(k) == "table" then k.x = 1 end end`, refused("assign to field 'x' of local 'k'")},
			{`object.n = 1`, refused("assign to field 'n' of upvalue 'object'")},
			{`getmetatable(object).get = nil`, refused("assign to field 'get' of a table")},
			{`math.pi = 3`, refused("assign to field 'pi' of global 'math'")},
			{`setmetatable({}, {__newindex = config}).x = 1`, refused("assign to field 'x' of a table")},
			{`rawset(config, "speed", 2)`, refused("use rawset on upvalue 'config'")},
			{`setmetatable(config, {})`, refused("use setmetatable on upvalue 'config'")},
			{`table.insert(config.list, 1)`, refused("use table.insert on field 'list'")},
			{`table.remove(config.list)`, refused("use table.remove on field 'list'")},
			{`table.sort(config.list)`, refused("use table.sort on field 'list'")},
			{`words()`, refused("advance a gmatch iterator")},
			{`getmetatable("").__index = nil`, "m.lua:10: attempt to assign to field '__index' of a table, which is frozen…"},
			{`getmetatable("").__index.len = nil`, "m.lua:10: attempt to assign to field 'len' of field '__index', which is frozen…"},

			{`return config.speed, config[500], #config.list, config.none, getmetatable(config)`, "1 far 2 nil nil"},
			{`return object:get(), object + object, getmetatable(object) == Class`, "4 8 true"},
			{`local t = setmetatable({}, Class); t.n = 1; t.n = t.n + 1; return t:get()`, "2"},
			{`local n = count; local function inc() n = n + count + 1 end; inc(); inc(); return n`, "2"},
			{`local t = {}; proxy.x = t; return t.seen`, "true"},
		} {
			s := tier.sandbox()
			fn := s.mustRun(t, frozenModule+r.src+" end")
			s.Freeze(fn)
			s.Freeze(fn)
			r.check(t, s.showCall(fn))
		}
	})
}

func TestFreezeSparesLaterClosuresOfTheSameCode(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		s := tier.sandbox()
		s.mustRun(t, `function counter() local n = 0; return function() n = n + 1; return n end end; early = counter()`)
		s.Freeze(s.globals.Value())
		row{want: "1"}.check(t, s.show(`return counter()()`))
		row{want: "m.lua:1: attempt to assign to upvalue 'n'…"}.check(t, s.show(`return early()`))
	})
}

func TestFreezeTableIsShallow(t *testing.T) {
	eachTier(t, func(t *testing.T, tier tier) {
		s := tier.sandbox()
		table := s.mustRun(t, `meta = {__index = {y = 2}}; t = setmetatable({inner = {}, [70] = 7}, meta); return t`).Table()
		s.FreezeTable(table, "it was stored")
		row{want: "1 2"}.check(t, s.show(`t.inner.x = 1; return t.inner.x, t.y`))
		row{want: "m.lua:1: attempt to assign to field 'x' of global 't', which is frozen [it was stored]"}.check(t, s.show(`t.x = 1`))
		if table.Meta != s.global("meta").Table() || table.Item(70).Float() != 7 {
			t.Error("freezing hid the metatable or a far item")
		}
	})
}
