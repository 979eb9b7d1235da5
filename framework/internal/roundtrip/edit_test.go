package roundtrip_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
)

// edited says in each tick what its variables, objects and closures give.
const edited = `
local G = {}
local SPEED = 2
local KINDS = { orc = { hp = 5, kills = 0 } }
local ORC = KINDS.orc
local SWORD = { name = "sword" }
local score = 0
local Dog = {}
Dog.__index = Dog
function Dog:bark() return "woof" end
do local n = 0; function G.tick() n = n + 1; return n end end
do local n = 100; function G.tock() n = n + 1; return n end end
local function counter(from) return function() from = from + 1; return from end end
local left, right = counter(10), counter(20)
local function keep(f) table.insert(tnx.state.kept, f) end
function G:on_start()
  local secret, unused = "s", 0
  self.kept, self.dog, self.kind, self.weapon = {}, setmetatable({}, Dog), ORC, SWORD
  keep(function() return true end)
  keep(function() return false end)
  keep(function() return secret .. SPEED end)
  self.left = left
  score, ORC.kills = 7, 3
  G.tick(); G.tock(); left(); right()
end
function G:update()
  local words = { score, self.dog.bark and self.dog:bark() or "-", G.tick(), G.tock() }
  for i = 1, 3 do words[#words + 1] = tostring(self.kept[i] and self.kept[i]()) end
  words[#words + 1] = self.kind and self.kind.hp .. "/" .. self.kind.kills or "-"
  words[#words + 1] = self.weapon and self.weapon.name or "-"
  words[#words + 1] = self.left and self.left() or "-"
  self.said = table.concat(words, " ")
end
return G`

const (
	unedited = "7 woof 2 102 true false s2 5/3 sword 12"

	yes, no, third = "  keep(function() return true end)\n", "  keep(function() return false end)\n", "  keep(function() return secret .. SPEED end)\n"
	tick           = "do local n = 0; function G.tick() n = n + 1; return n end end\n"
)

// replace takes pairs, and fails if one has no effect.
func replace(t *testing.T, text string, edits ...string) string {
	for ; len(edits) > 0; edits = edits[2:] {
		if !strings.Contains(text, edits[0]) {
			t.Fatalf("there is no %q to replace", edits[0])
		}
		text = strings.ReplaceAll(text, edits[0], edits[1])
	}
	return text
}

func TestEditsOfAnAPI2Mod(t *testing.T) {
	for name, c := range map[string]struct{ edits, says, losses []string }{
		"comments":              {edits: []string{"\n", " -- note\n\n"}},
		"a new helper":          {edits: []string{"local G = {}", "local G = {}\nlocal function help() return function() end end"}},
		"a new variable":        {edits: []string{"local score", "local lives = 3\nlocal score"}},
		"a namesake in a block": {edits: []string{"local SPEED", "do local score, n = 1, 5; function G.new() return score + n end end\nlocal SPEED"}},
		"blocks reordered":      {edits: []string{tick, "", "local function counter", tick + "local function counter"}},
		"out of its block":      {edits: []string{tick, "local n = 0; function G.tick() n = n + 1; return n end\n"}},
		"siblings reordered":    {edits: []string{yes + no + third, third + no + yes}},
		"a sibling added":       {edits: []string{yes, "keep(function() return nil end)\n" + yes}},
		"moved to a helper":     {edits: []string{yes + no, "", "function G:on_start", "local function more()\n" + yes + no + "end\nfunction G:on_start"}},
		"a callee renamed":      {edits: []string{"keep(", "hold("}},
		"a constant unused":     {edits: []string{", ORC, SWORD", ", ORC, nil"}},
		"an alias removed":      {edits: []string{"local ORC = KINDS.orc\n", "", "ORC", "KINDS.orc"}},
		"an alias renamed":      {edits: []string{"ORC", "GRUNT"}},
		"a written initialiser": {edits: []string{"score = 0", "score = 50", "kills = 0", "kills = 9", "n = 100", "n = 0"}},

		"a method":              {edits: []string{"woof", "yap"}, says: []string{"woof", "yap"}},
		"constants":             {edits: []string{"SPEED = 2", "SPEED = 4", "hp = 5", "hp = 6", `"sword"`, `"axe"`}, says: []string{"s2 5/3 sword", "s4 6/3 axe"}},
		"a constant dropped":    {edits: []string{"local SPEED = 2", "", " .. SPEED", ""}, says: []string{"s2", "s"}},
		"a new variable in use": {edits: []string{"local score", "local NEW = 'n'\nlocal score", "return false", "return NEW"}, says: []string{"false", "n"}},
		"all siblings":          {edits: []string{"return true", "return 1", "return false", "return 0", ".. SPEED", ".. 9"}, says: []string{"true false s2", "1 0 s9"}},
		"edited and moved":      {edits: []string{yes + no, "keep(function() return 0 end)\n" + yes}, says: []string{"false", "0"}},
		"edited beside a new one": {
			edits: []string{third, "keep(function() end)\nkeep(function() return SPEED .. secret end)\n"}, says: []string{"s2", "2s"},
		},
		"another variable, beside a new one": {
			edits: []string{third, "keep(function() end)\nkeep(function() return secret .. SPEED .. score end)\n"}, says: []string{"s2", "s27"},
		},
		"a factory": {edits: []string{"from + 1", "from + 5"}, says: []string{" 12", " 16"}},

		"a sibling removed": {[]string{no, ""}, []string{"false", "nil"}, []string{"function game/main.lua:G:on_start/keep(…)#2 is gone, and a script holds it"}},
		"no telling":        {[]string{no, "keep(function() return 1 end)\nkeep(function() return 2 end)\n"}, []string{"false", "nil"}, []string{"keep(…)#2 is gone"}},
		"a new capture":     {[]string{"return false", "return unused"}, []string{"false", "nil"}, []string{"now uses the variable unused"}},
		"a variable":        {[]string{"score", "points"}, []string{"7", "0"}, []string{"variable game/main.lua:score is gone, with its value"}},
		"a held table":      {[]string{"SWORD", "BLADE"}, []string{"sword", "-"}, []string{"table game/main.lua:SWORD is gone, and a script holds it"}},
		"a metatable":       {[]string{"Dog", "Hound"}, []string{"woof", "-"}, []string{"table game/main.lua:Dog is gone"}},
		"a written table":   {[]string{"ORC", "ELF", "orc", "elf"}, []string{"5/3", "-"}, []string{"table game/main.lua:ORC is gone, with what has been written to it"}},
		"one of two closures": {
			[]string{"left, right = counter(10), ", "right = ", "self.left = left", "", "left(); ", ""}, []string{" 12", " -"},
			[]string{"function game/main.lua:counter/anonymous function is gone", "variable game/main.lua:left<from> is gone"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			after := mods("game/main.lua", replace(t, edited, c.edits...))
			app := loadChanged(t, mods("game/main.lua", edited), after, c.losses...)
			if len(c.losses) == 0 && strings.Contains(render(app.Warnings()), "x.sav") {
				t.Error(render(app.Warnings()))
			}
			// What it has become must load with no more ado.
			after.Save = saveOf(t, app)
			for _, app := range []*framework.App{app, world(t, after)} {
				step(t, app, 1)
				if got, want := stateOf(app, "game", "said").Text(), replace(t, unedited, c.says...); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}
		})
	}
}

func TestATableInStateStaysTheOneThatAVariableHas(t *testing.T) {
	const script = `local scores = {}
		tnx.state.scores = scores
		return { on_start = function(self) self.scores.n = 4 end, update = function(self) --[[use]] end }`
	app := loadChanged(t, mods("game/main.lua", script), mods("game/main.lua", replace(t, script, "--[[use]]", "assert(scores == self.scores and scores.n == 4)")))
	step(t, app, 1)
}

func TestAPI2ModsComeAndGo(t *testing.T) {
	game := []string{"game/mod.toml", "mod.optional = { lib = '*' }", "game/main.lua", `return {
		on_start = function(self)
			if tnx.mods.lib then self.f = require("lib:code").make(); self:after(1 / 128, self.f) end
		end,
		update = function(self) self.said = type(self.f) end }`}
	both := mods(append(game, "lib/main.lua", "require('code'); return {}",
		"lib/code.lua", "local made = 0; return { make = function() made = made + 1; return function() end end }")...)
	app := loadChanged(t, both, mods(game...), "function lib/code.lua:make/anonymous function is gone", "variable lib/code.lua:made is gone")
	step(t, app, 3)
	if stateOf(app, "game", "said").Text() != "nil" {
		t.Error("it still has the function")
	}
	step(t, loadChanged(t, mods(game...), both), 1)

	old := mods("game/mod.toml", "mod.api = 1", "game/main.lua", "return {}")
	held := mods("game/main.lua", "return { on_start = function(self) self.f, self.g = function() end, math.abs end }")
	step(t, loadChanged(t, held, old, "the state has functions or objects, and no mod has api = 2"), 1)
}

func TestObjectsFollowATypeThatChangesSides(t *testing.T) {
	mod := func(tier string) framework.Options {
		return mods("game/mod.toml", "component.K = { tier = '"+tier+"', fields.V = 'i32' }\nentity.E = { components = ['K'], script = 'e.lua' }",
			"game/main.lua", "return { on_start = function(self) self.shared = {}; tnx.spawn('E') end }",
			"game/e.lua", `local Class = { __index = { ten = 10 } }
			return { on_spawn = function(self)
				local n = 0
				self.state.shared, self.state.own = tnx.state.shared, setmetatable({}, Class)
				self.state.bump = function() n = n + 1; return n end
			end, update = function(self)
				assert(self.state.shared == tnx.state.shared)
				self.state.own.sum = self.state.bump() + self.state.own.ten
				self.K.V = self.state.own.sum
			end }`)
	}
	for _, tiers := range [][2]string{{"temporal", "volatile"}, {"volatile", "temporal"}} {
		app := loadChanged(t, mod(tiers[0]), mod(tiers[1]))
		step(t, app, 2)
		if !strings.HasSuffix(dump(app), " V=12\n") {
			t.Errorf("from %s, got %s", tiers[0], dump(app))
		}
	}
}
