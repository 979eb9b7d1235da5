package scripting_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag/diagtest"
)

// faultyGame runs one line in the main script's update, or in a hook of the cosmetic Puff.
const faultyGame = `
-- game/mod.toml --
[mod]
name = "game"
main = "main.lua"
[engine]
max_renderable_entities = 256
max_cached_entities = 1024
[settings]
size = 3
[component.CStats.fields]
Count = "i32"
Ready = "bool"
Mood = { type = "enum", values = ["calm", "angry"] }
Label = "name"
Target = "entity"
[component.CShape]
tier = "static"
fields.Sides = "i32"
[entity.Base]
abstract = true
components = ["CTransform"]
[entity.Thing]
extends = "Base"
components = ["CStats", "CShape"]
[entity.Puff]
components = ["CColor"]
script = "puff.lua"
[[spawn]]
entity = "Thing"
-- game/main.lua --
local Game, calls, LIMITS = {}, 0, { top = 1 }
function Game:on_start()
  self.puff = nil
  local gone = tnx.spawn("Thing")
  self.seen, self.gone = { [gone] = true }, gone
  gone:destroy()
  tnx.spawn("Puff")
end
function Game:update()
  local e = tnx.first("Thing")
  MAIN
end
return Game
-- game/puff.lua --
local Puff = {}
function Puff:pre_physics()
  local e = tnx.first("Thing")
  PUFF
end
return Puff
`

func TestRunTimeFaults(t *testing.T) {
	for _, line := range []string{
		`e.Shape.Sides = 4 -- error: Shape.Sides: it is Static -- hint: tnx.spawn or on_spawn -- note: in main:update of mod game, at tick 1`,
		`tnx.spawn("Thing").Shape.Sides = 4 -- error: it is Static`,
		`e.Transform.PosX = 0/0 -- error: cannot store NaN in Transform.PosX`,
		`e.Stats.Count = 1.5 -- error: fraction 1.5 in Stats.Count -- hint: math.floor.*simfloat`,
		`e.Stats.Count = "1" -- error: cannot store a string in Stats.Count, which holds a number`,
		`e.Stats.Ready = 1 -- error: holds true or false`,
		`e.Stats.Mood = "angy" -- error: not a value of Stats.Mood -- hint: "angry"`,
		`e.Stats.Label = nil -- error: cannot store nil in Stats.Label`,
		`e.Stats.Target = 1 -- error: holds an entity or nil`,
		`e.Transform.PosW = 1 -- error: no field "PosW" -- hint: did you mean`,
		`print(e.Transfrom) -- error: no component "Transfrom" -- hint: "Transform"`,
		`print(e.Velocity) -- error: Thing has no component "Velocity" -- hint: add it to the components`,
		`e:destory() -- error: no component or method "destory" -- hint: "destroy"`,
		`e.destroy() -- error: destroy is a method of entities -- hint: colon`,
		`e.score = 1 -- error: cannot assign to score of entity Thing 1 -- hint: self.state.score -- warning: cannot assign to score`,
		`e.Transform = {} -- error: cannot assign to Transform -- hint: one at a time -- warning: cannot assign to Transform`,
		`e:defer("nothing") -- error: cannot defer "nothing"`,
		`e:random(3, 1) -- error: range of whole numbers`,
		`e:set_rotation(1/0) -- error: NaN or infinite`,
		`e:is("Thng") -- error: unknown entity type -- hint: "Thing"`,
		`print(next(self.seen).Transform) -- error: handle of entity 2 is stale`,
		`print(self.gone.Transform) -- error: attempt to index field 'gone' \(a nil value\)`,

		`tnx.spawn("Base") -- error: abstract`,
		`tnx.spawn("Thing", { Stats = { Count = 0.5 } }) -- error: fraction 0.5`,
		`tnx.spawn("Thing", { Stats = 1 }) -- error: Stats must be a table of fields`,
		`tnx.spawn("Thing", { PosX = 1 }) -- error: no component "PosX" -- hint: Transform.PosX`,
		`tnx.spawn("Thing", { Transform = { PosX = { min = 2, max = 1 } } }) -- error: min no greater than max`,
		`tnx.spawn("Thing", { Transform = { PosX = { 1, 2 } } }) -- error: has the key 1`,
		`tnx.spawn_many("Thing", -1) -- error: whole number from 0`,
		`pcall(tnx.spawn_many, "Thing", 1e18) -- error: cannot spawn Thing: the arena.*is full -- hint: max_cached_entities`,
		`tnx.spawn_many("Puff", 300) -- error: render partition is full -- hint: max_renderable_entities`,
		`tnx.spwan("Thing") -- error: no member "spwan" -- hint: "spawn"`,
		`tnx:count("Thing") -- error: not a method -- hint: dot`,
		`tnx.count(7) -- error: argument 1 of tnx.count`,
		`tnx.count({ whit = { "Stats" } }) -- error: no key "whit" -- hint: "with"`,

		`e:after(1, function() end) -- error: must be the name of a method -- hint: timers are data`,
		`e:after(-1, "destroy") -- error: cannot wait -1 seconds`,
		`self:every(1e-9, "update") -- error: cannot wait 1e-09 seconds -- hint: update hook`,
		`self:after(1, "updat") -- error: does not exist -- hint: "update"`,
		`self:after(1, "update", print) -- error: cannot store a function`,
		`tnx.emit("start") -- error: one of the engine's hooks`,
		`tnx.load_scene("cave") -- error: there is no scene "cave"`,
		`tnx.pause() -- error: true or false`,

		`calls = calls + 1 -- error: calls -- hint: tnx.state`,
		`score = 1 -- error: score -- hint: tnx.state`,
		`LIMITS.top = 2 -- error: top -- hint: tnx.state`,
		`table.insert(LIMITS, 2) -- error: table.insert -- hint: tnx.state`,
		`Game.count = 1 -- error: count -- hint: tnx.state`,
		`tnx.settings.size = 1 -- error: size`,
		`tnx.tick = 1 -- error: tick -- hint: tnx.state`,
		`self.update = 1 -- error: would hide the method`,
		`self.f = print -- error: cannot store a function in state`,
		`self[{}] = 1 -- error: cannot use a table as a key`,
		`self.t = setmetatable({}, {}) -- error: has a metatable`,
		`local t = {}; self.t = t; t.x = 1 -- error: x -- hint: copied into state`,
		`tnx.mods.game.state.x = 1 -- error: another mod's state`,
		`require("late") -- error: after loading has ended`,
		`while true do pcall(function() while true do end end) end -- error: instructions|budget`,

		`tnx.count("Puff") -- error: cannot query Puff, which is cosmetic -- hint: Temporal component`,
		`tnx.count({ with = { "Color" }, without = { "Transform" } }) -- error: cannot query Puff`,
		`self.puff = tnx.spawn("Puff") -- error: cannot store Puff .* it is cosmetic -- hint: Temporal component`,
		`e.Stats.Target = tnx.spawn("Puff") -- error: it is cosmetic`,
	} {
		t.Run(line, func(t *testing.T) {
			diagtest.RunText(t, strings.NewReplacer("MAIN", line, "PUFF", "").Replace(faultyGame), play(t))
		})
	}
}

func TestCosmeticCodeCannotChangeTheSimulation(t *testing.T) {
	for _, action := range []string{
		`e.Transform.PosX = 1`, `e:destroy()`, `e:defer("destroy")`, `e:random()`, `e:set_rotation(1)`,
		`e.state.x = 1`, `tnx.state.x = 1`, `tnx.spawn("Thing")`, `tnx.quit()`,
		`e:after(1, "destroy")`, `tnx.cancel(1)`, `tnx.pause(true)`, `tnx.load_scene("a")`,
	} {
		t.Run(action, func(t *testing.T) {
			line := action + ` -- error: Puff is cosmetic, and cannot -- hint: Temporal component -- note: for entity Puff \d+, at tick 1`
			diagtest.RunText(t, strings.NewReplacer("MAIN", "", "PUFF", line).Replace(faultyGame), play(t))
		})
	}
}
