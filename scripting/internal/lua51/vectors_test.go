package lua51_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// vectorClass is written in each of the ways that people write one.
const vectorClass = `
local V, Other = {}, {}
V.__index, Other.__index, V.w = V, Other, 7
local function new(x, y) return setmetatable({x = x or 0, y = y or 0}, V) end
local function built(x, y) local v = setmetatable({}, V); v.x = x; v.y = y or 1; return v end
local function late(x, y) local v = {x = x}; v.y = y; if x > 3 then return v end; setmetatable(v, V); return v end
function V.__add(a, b) return new(a.x + b.x, a.y + b.y) end
function V.__sub(a, b) if b.x > 8 then error("too far", 2) end return built(a.x - b.x, a.y - b.y) end
function V.__unm(a) return new(-a.x, -a.y) end
function V.__div(a, k) return new(a.x / k, a.y / k) end
function V.__mod(a) return a end
function V.__eq(a, b) return a.x == b.x end
function V.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  if getmetatable(b) == V then return new(a.x * b.x, a.y * b.y) end
  return new(a.x * b, a.y * b)
end
function V:dot(b) return self.x * b.x + self.y * b.y end
function V:length() return math.sqrt(self:dot(self)) end
function V:unit() local n = self:length(); return n > 0 and self / n or new() end
function V:unpack() return self.x, self.y end
function V:grow(k) self.x = self.x + k; return self end
function V:bump() self.y = self.y + 1; return self.y end
local function longer(a, b) if a.x > b.x then return a, b end return b, a end
local function shift(a, k) if k > 2 then a = a + new(k, 1) end return a end
local WAYS, RATES = {{1, 0}, {0, 1}, {-1, 2}}, {a = 1, b = 2.5}
setmetatable(V, {__call = function(_, x, y) return new(x, y) end})
`

var vectorGrammar = map[string][]string{
	"var": {"a", "b", "c", "d"},
	"key": {"x", "y"},
	"n": {
		"k", "1", "2", "0.5", "3", "<var>.<key>", "<var>.<key>", "(<v>).<key>", "(<v>):length()", "(<v>):dot(<v>)", "(<n> + <n>)",
		"math.abs(<n>)", "<var>.w", "(<var>.z or 4)", "<raren>",
	},
	"raren": {"k", "k", "(<var>.y + <var>:bump())", "<var>.z"},
	"b":     {"k > 1", "<n> < <n>", "<n> > <n>", "k == 2", "<rareb>"},
	"rareb": {"k < 3", "<var> == <var>", "rawequal(<var>, <var>)", "<var> ~= nil", "not <var>"},
	"v": {
		"<var>", "<var>", "new(<n>, <n>)", "V(<n>, <n>)", "V(<n>)", "(<v> + <v>)", "(<v> * <n>)", "(<n> * <v>)", "(<v> * <v>)", "(-<v>)",
		"(<v>):unit()", "(<b> and <v> or <v>)", "(longer(<v>, <v>))", "shift(<v>, <n>)", "built(<n>, <n>)", "<rarev>",
	},
	"rarev": {"<var>", "(<v> - <v>)", "(<v> % 1)", "(<v>):grow(<n>)", "late(<n>, <n>)", "id(<v>)", "(<var> or <v>)", "setmetatable(<v>, V)"},
	"statement": {
		"out(<n>)", "out((<v>):unpack())", "<var> = <v>", "<var> = <v>", "local <var> = <v>", "local <var> = <v>", "<var>, <var> = <v>, <v>",
		"<var> = <v>; <var>.<key> = <n>", "local a, b = longer(<v>, <v>)", "local k = <n>", "if <b> then <block> end", "if <b> then <block> else <block> end",
		"for k = 1, 3 do <block> end", "for _, way in ipairs(WAYS) do local k = way[2]; <block> if <b> then break end end",
		"for name, k in pairs(RATES) do out(name); <block> end", "repeat <block> until true", "<rarestatement>",
	},
	"rarestatement": {
		"out(k)", "<var>.<key> = <n>", "<var>.z = <n>", "<var>.w = nil", "<var>:grow(<n>)", "out(<var>)", "<var>.x, <var>.y = <var>.y, <var>.x",
		"out((function() return <var>.x end)())", "if <b> then setmetatable(<var>, V) end", "if <b> then return <n> end",
	},
	"block": {"out(k);", "<statement>;", "<statement>;\n<statement>;"},
}

// generateVectors writes a module whose tables the compiler will mostly not make.
func generateVectors(seed uint64) string { return vectorModule(seed, "", nil) }

// vectorModule adds definitions to the class, and templates to the grammar.
func vectorModule(seed uint64, definitions string, more map[string][]string) string {
	random, rules := rand.New(rand.NewPCG(seed, 1)), maps.Clone(vectorGrammar)
	for name, templates := range more {
		rules[name] = slices.Concat(rules[name], templates)
	}
	var expand func(template string, depth int) string
	expand = func(template string, depth int) string {
		return placeholder.ReplaceAllStringFunc(template, func(match string) string {
			name := strings.Trim(match, "<>")
			templates := rules[name]
			if depth > 4 && name != "var" && name != "key" {
				return expand(templates[0], depth)
			}
			return expand(templates[random.IntN(len(templates))], depth+1)
		})
	}
	body := "local a, b, c, d = new(k, 2), V(1, k), built(3, 4), new(0.5)\n" + strings.Repeat("<statement>;\n", 1+random.IntN(5))
	return vectorClass + definitions + "local function run(k)\n" + expand(body, 0) + "out(a.x, b.y, c.x, d.y)\nend\n" +
		"return function() for k = 1, 4 do out(pcall(run, k)) end run(2) end"
}
