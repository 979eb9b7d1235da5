package samebits

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const optionalManifest = `
mod = { name = "m", main = "main.lua", api = 2 }
engine = { max_renderable_entities = 4096, max_cached_entities = 8192 }
input.fire.keys = ["space"]
input.steer = { negative.keys = ["a"], positive.keys = ["d"] }
component.Body.fields = { X = "simfloat", N = "i32" }
component.Fire.fields = { X = { type = "simfloat", default = 2 }, N = "i32", From = "entity", Kind = { type = "enum", values = ["red", "blue"] } }
component.Luck.fields = { X = "simfloat", N = { type = "i32", default = 7 } }
component.Tag = {}
component.Glow = { tier = "volatile", fields.X = "f32" }
[entity.Ant]
components = ["Transform", "Body"]
optional = ["Fire", "Velocity", "Tag", "Luck", "Glow"]
defaults = { Velocity.VelX = 1, Luck.X = { min = 0, max = 4 } }
systems = ["gravity", "integrate"]
script = "ant.lua"
entities_per_chunk = %d
[entity.Bee]
extends = "Ant"
components = ["Fire"]
[system.burn]
with = ["Fire"]
without = ["Tag"]
script = "burn.lua"
[system.rule]
with = ["Body", %q]
script = "rule.lua"
`

type optionalWriter struct {
	*rand.Rand
	// careless is set if a script may use a component without asking for it.
	careless bool
}

func (w optionalWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w optionalWriter) condition(e string) string {
	return w.pick(
		fmt.Sprintf("(%s.Body.N + tnx.tick) %% %d == 0", e, 2+w.IntN(60)), fmt.Sprintf("%s.Body.N < %d", e, w.IntN(200)),
		e+`:has("Tag")`, `not `+e+`:has("Fire")`, `tnx.input.down("fire")`, "true")
}

func (w optionalWriter) statements(e string, depth int) string {
	var lines []string
	for range 1 + w.IntN(3) {
		used := w.pick("Fire", "Luck")
		use := w.pick(`$e.$c.X = $e.$c.X * 0.5 + 1`, `$e.Body.X = $e.Body.X + $e.$c.N`, `local part = $e.$c part.N = part.N + 1`)
		if !w.careless || w.IntN(4) > 0 {
			use = `if $e:has("$c") then ` + use + " end"
		}
		line := w.pick(use, use, `$e:add("$o")`, `$e:remove("$o")`, `if $e.type == "Ant" then $e:remove("Fire") end`,
			`if $e.type == "Ant" then $e:add("Fire", { N = $e.Body.N, Kind = "blue", From = $e, X = $e.Body.N > 50 and 3 or nil }) `+use+` end`,
			`if $e.type == "Ant" then $e:add("Fire", HOT) end`, `$e:add("Glow", { X = 1 })`)
		if depth > 0 && w.IntN(3) > 0 {
			line = "if " + w.condition(e) + " then " + w.statements(e, depth-1) + " end"
		}
		lines = append(lines, strings.NewReplacer("$e", e, "$c", used, "$o", w.pick("Tag", "Tag", "Velocity", "Velocity", "Glow", "Luck")).Replace(line))
	}
	return strings.Join(lines, "\n")
}

func (w optionalWriter) hook(rest string) string {
	// The last entity is changed from the middle of a sweep, now and then.
	return "local S, HOT = {}, { X = 9 }\nfunction S:update()\n" + w.statements("self", 2) +
		"\nif (self.Body.N * 7 + tnx.tick) % 97 == 0 then local last = tnx.state.last\n" + w.statements("last", 1) + " end\nend\n" + rest + "return S"
}

func randomOptionalGame(seed int) (mod, ending) {
	w := optionalWriter{rand.New(rand.NewPCG(uint64(seed), 2)), seed%4 == 3}
	m := mod{
		"mod.toml": fmt.Sprintf(optionalManifest, []int{8, 40, 256}[w.IntN(3)], w.pick("Tag", "Velocity", "Luck")),
		"ant.lua":  w.hook(""), "burn.lua": w.hook("function S:on_spawn() self.Body.X = self.Fire.X end\n"), "rule.lua": w.hook(""),
		"main.lua": `local S, HOT = {}, { N = 4 }
function S:on_start()
  for i = 1, 400 do
    self.last = tnx.spawn(i % 5 == 0 and "Bee" or "Ant", { Body = { N = i }, Fire = i % 3 == 0 and {} or nil, Tag = i > 300 and {} or nil })
  end
end
function S:update()
  for e in tnx.each({ with = "Body", without = "` + w.pick("Tag", "Luck", "Glow") + `" }) do ` + w.statements("e", 1) + ` end
  local first = tnx.first({ with = { "Fire", "Tag" } })
  print(tnx.count({ with = "Fire" }), tnx.count({ with = "Body", without = "Velocity" }), first and first.id)
end
return S`,
	}
	if w.careless {
		return m, endsInError
	}
	return m, endsWell
}

func TestRandomGamesWithOptionalComponentsGiveTheSameBits(t *testing.T) {
	if reached, played := compareGames(t, *games, randomOptionalGame); played >= usualGames {
		requireReached(t, reached, "a wide system", "rare exits", "a redo", "late input that mattered", "an error", "the last tick")
	}
}
