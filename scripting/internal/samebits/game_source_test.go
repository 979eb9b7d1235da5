package samebits

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

const gameManifest = `
[mod]
name = "m"
main = "main.lua"
[engine]
tick_rate = 60
temporal_frames = 8
max_renderable_entities = 4096
max_cached_entities = 8192
[settings]
gain = 1.25
[input.fire]
keys = ["space"]
[input.steer]
negative.keys = ["a"]
positive.keys = ["d"]
[component.Body.fields]
%[1]s
[component.Look]
tier = "volatile"
[component.Look.fields]
%[1]s
[entity.Animal]
abstract = true
components = ["Transform", "Body"]
script = "animal.lua"
[entity.Ant]
extends = "Animal"
script = "ant.lua"
entities_per_chunk = %[2]d
[entity.Bee]
extends = "Animal"
script = "bee.lua"
[entity.Cow]
extends = "Animal"
script = "cow.lua"
entities_per_chunk = 8
[entity.Puff]
components = ["Look"]
script = "puff.lua"
[system.rule]
with = ["Body"]
script = "rule.lua"
`

const gameFields = `X = "simfloat"
Y = "simfloat"
F = "f32"
I = "i32"
B = "bool"
E = { type = "enum", values = ["red", "green", "blue"] }
N = "name"
T = "entity"`

// gameLibrary defines globals. Whatever can call more generated code first asks for fuel, so every tick ends.
const gameLibrary = `
SPEED, NEXT = { red = 2, green = -0.5, blue = 9 }, { red = "green", green = "blue", blue = "red" }
STEPS, SQUARES = { 10, 0.5 }, {}
for i = 1, 80 do SQUARES[i] = i * i % 13 end
function swap(x, y) return y, x end
function sum(...) local x, y, z = ... return x + y + (z or 0) end
function clamp(x) if x < -9 then return -9 elseif x > 9 then return 9 end return x end
function relay(x) return clamp(x) end
function countdown(n, x) if n == 0 then return x end return countdown(n - 1, x + n) end
function blame(x) error("blamed for " .. x, 2) end
function number(v) if type(v) == "number" then return v end return type(v) == "userdata" and v.id or #type(v) end
function range(n) local t = {} for i = 1, n do t[i] = i end return t end
function size(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
function within(t) if type(t.inner) ~= "table" then t.inner = { 1, 2 } end return t.inner end
function fuel() tnx.state.fuel = tnx.state.fuel - 1 return tnx.state.fuel > 0 end
function after(e) for other in tnx.each(e.type) do if other.id > e.id then return other end end return e end
function show(v)
  if type(v) ~= "table" then return tostring(v) end
  local parts = { #v }
  for k, item in pairs(v) do if #parts < 12 then parts[#parts + 1] = tostring(k) .. "=" .. tostring(item) end end
  return table.concat(parts, " ")
end
Vec = {}
Vec.__index = Vec
function Vec.new(x, y) return setmetatable({ x = x, y = y }, Vec) end
function Vec.__add(p, q) return Vec.new(p.x + q.x, p.y + q.y) end
function Vec.__eq(p, q) return p.x == q.x end
function Vec.__lt(p, q) return p.x < q.x end
function Vec:length() return math.sqrt(self.x * self.x + self.y * self.y) end
`

// gameBudget spends nearly all of a hook's budget quickly. Each line of the ruler then costs one
// instruction, so the line of the error tells how many were charged before it.
var gameBudget = `
local LONG = ("x"):rep(160000)
function squander() for _ = 1, 1995 do tonumber(LONG) end end
function ruler() while true do
` + strings.Repeat("for _ = 1, 1 do end\n", 60) + "end end\n"

const gameStart = `
function S:on_start()
  self.level, self.flag, self.mode, self.fuel, self.costs = 1, true, "red", 9, { red = 1, blue = 2 }
  self.list, self.path, self.grid = range(%d), { { x = 1 }, { x = 2 }, { x = 3 } }, { { 1, 2 }, { 3, nil, 5 } }
  self.bag, self.crew, self.seen, self.ran = { "red", false, nil, 4 }, {}, {}, {}
  self:restock()
  for e in tnx.each("Animal") do if e.id %% 5 == 0 then table.insert(self.crew, e) self.seen[e] = 0 end end
  self.leader = self.crew[2]
  self:every(0.05, "ring", 3)
end
function S:restock()
  local place = { min = 0, max = 50 }
  for kind, count in pairs({ Ant = %d, Bee = 4, Cow = 20 }) do
    tnx.spawn_many(kind, math.max(count - tnx.count(kind), 0), { Transform = { PosX = place, PosY = place }, Body = { X = place, I = place } })
  end
end
function S:pre_physics() self.fuel = 9 end
function S:post_physics() self.fuel = 9 self:restock() end
`

const gameMethods = `
S.GAIN = 1.5
function S:scaled(x) return x * self.GAIN end
function S:note(...) print("note", self, ...) end
`

// An ending is how a game is meant to stop.
type ending int

const (
	endsWell ending = iota
	endsInError
	endsOverBudget
)

// A width is which statements the code being written may have.
type width int

const (
	scalarCode width = iota
	wideCode
	cosmeticCode
)

// A gameWriter writes a whole game from the rules.
type gameWriter struct {
	*rand.Rand
	ending ending
	// ordinary is set while it writes a mod that has api 2.
	ordinary bool
}

var featureNames = slices.Sorted(maps.Keys(features))

func (w *gameWriter) pick(choices []string) string { return choices[w.IntN(len(choices))] }

// expand writes code in which blocks nest to one depth, and expressions to another.
func (w *gameWriter) expand(text string, code width, blocks, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		name = name[1 : len(name)-1]
		switch {
		case name == "block":
			return w.block(code, blocks-1)
		case code == cosmeticCode && (name == "exit" || name == "shake" || name == "replace"):
			return w.pick(alternatives(cosmeticStatements))
		case name == "exit":
			return w.anyTable() + w.block(scalarCode, blocks-1)
		case name == "entity" && w.ordinary: // State keeps those that are dead.
			return "live(" + w.expand(w.pick(scalarRules[name].leaves), code, blocks, 0) + ")"
		}
		r, isWide := wideRules[name]
		if more, ok := scalarRules[name]; ok && (!isWide || code == scalarCode && w.IntN(3) == 0) {
			r = more
		}
		if more, ok := ordinaryRules[name]; ok && (!isWide || w.writesConstants(code)) {
			r = more
		}
		if depth <= 0 {
			return w.expand(w.pick(r.leaves), code, blocks, 0)
		}
		return w.expand(w.pick(r.branches), code, blocks, depth-1)
	})
}

// writesConstants decides whether to use one of ordinaryRules.
func (w *gameWriter) writesConstants(code width) bool {
	return w.ordinary && code != cosmeticCode && w.IntN(3) == 0
}

func (w *gameWriter) block(code width, blocks int) string {
	var lines []string
	for range 1 + w.IntN(2) + max(blocks, 0) {
		lines = append(lines, w.statement(code, blocks)+";")
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func (w *gameWriter) statement(code width, blocks int) string {
	const depth = 2
	names, statements := featureNames, wideRules["statement"]
	if w.writesConstants(code) {
		names, statements = ordinaryFeatureNames, ordinaryRules["statement"]
	}
	if name := w.pick(names); code == scalarCode && w.IntN(3) > 0 && (blocks > 0 || !strings.Contains(allFeatures[name], "<block>")) {
		return fmt.Sprintf("do %s end tnx.state.ran[%q] = true", w.expand(allFeatures[name], code, blocks, depth), name)
	}
	choices := statements.branches
	if blocks <= 0 {
		choices = statements.leaves
	}
	return w.expand(w.pick(choices), code, blocks, depth)
}

func (w *gameWriter) anyTable() string {
	return " local t = " + w.pick([]string{"{ 1, 2 }", "me.state", "tnx.state.bag"}) + ";"
}

// method writes one whose first lines bind me, and may bind a.
func (w *gameWriter) method(header string, code width, blocks int) string {
	locals := "local a, b = a or me.Body.X, me.Body.Y;"
	if code == scalarCode { // Wide code has no table until it exits.
		locals += w.anyTable()
	}
	return fmt.Sprintf("function S:%s %s%s%s me.Body.F = (a + b) %% 50 return a end\n", header, locals, w.block(code, blocks), w.failure(code))
}

// failure now and then writes the statement that ends the game.
func (w *gameWriter) failure(code width) string {
	switch when := fmt.Sprintf("if tnx.tick > %d and me.id %% 3 == 0 then local t = {} ", 2+w.IntN(8)); {
	case w.ending == endsWell || code == cosmeticCode || w.IntN(4) > 0:
		return ""
	case w.ending == endsInError:
		return when + w.expand("<fault>", scalarCode, 0, 0) + " end\n"
	default:
		return when + "squander() do" + w.block(scalarCode, 2) + "end pcall(ruler) end\n"
	}
}

func script(parts ...string) string { return "local S = {}\n" + strings.Join(parts, "") + "return S\n" }

func (w *gameWriter) script(parts ...string) string {
	if w.ordinary {
		return script(w.expand(ordinaryHeader, wideCode, 0, 0), strings.Join(parts, ""))
	}
	return script(parts...)
}

func (w *gameWriter) manifest(text string) string {
	if w.ordinary {
		return ordinary(text)
	}
	return text
}

func (w *gameWriter) library() string {
	if w.ordinary {
		return gameLibrary + ordinaryLibrary + gameBudget
	}
	return gameLibrary + gameBudget
}

// These follow the header of a method, and bind me.
const own, anyone = " local me = self", ` local me = tnx.first("Animal") if not me then return end`

func (w *gameWriter) game() mod {
	puff := script(gameMethods, w.method("update(dt)"+own, cosmeticCode, 2), "function S:on_destroy() print(self, self.Look.F) end\n")
	return mod{
		"mod.toml": w.manifest(fmt.Sprintf(gameManifest, gameFields, []int{8, 32, 40, 256}[w.IntN(4)])),
		"lib.lua":  w.library(),
		"main.lua": `require("lib") ` + w.script(
			fmt.Sprintf(gameStart, []int{5, 80}[w.IntN(2)], 20+w.IntN(60)),
			w.method("update(dt)"+anyone, scalarCode, 2), w.method("ring(a)"+anyone, scalarCode, 1), w.method("on_ping(me, a)", scalarCode, 1),
		),
		"animal.lua": w.script(
			gameMethods, w.method("pre_physics(dt)"+own, wideCode, 1), w.method("poke(a, from) local me = from and from:alive() and from or self", scalarCode, 1),
			w.method("on_destroy()"+own, scalarCode, 1),
		),
		"ant.lua": w.script(w.method("pre_physics(dt) super.pre_physics(self, dt)"+own, wideCode, 2), w.method("update(dt)"+own, wideCode, 3)),
		"bee.lua": w.script(
			w.method("update(dt)"+own, scalarCode, 3), w.method("on_spawn()"+own, scalarCode, 1),
			w.method("poke(a, ...) super.poke(self, a, ...)"+own, scalarCode, 2),
		),
		"cow.lua":  w.script(w.method("post_physics(dt)"+own, wideCode, 2)),
		"rule.lua": w.script(w.method("post_physics(dt)"+own, wideCode, 2)),
		"puff.lua": strings.NewReplacer("me.Body", "me.Look", "me.Transform.Pos", "me.Look.").Replace(puff),
	}
}
