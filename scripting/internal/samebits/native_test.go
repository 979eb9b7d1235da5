package samebits

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/nearby"
)

// Random games are too short and too varied for much of their code to be translated. This one
// runs each way of reaching a field or state often enough, with values that take each branch.

const hotTicks = 14

// hotLibrary folds all that the game reads into one number, which is printed each tick.
const hotLibrary = `
NUMBERS = { 0, 1, -1, 0.1, -2.5, 1.5 / 65536, 2.5 / 65536, -1e-60, 32767, -32767.5, 40000, 3e9, -3e9, 1e39 }
INTEGERS, COLOURS, NAMES = { 0, 7, -7, 2 ^ 31 - 1, -2 ^ 31, 2 ^ 31, 2 ^ 33 }, { "red", "green", "blue" }, { "", "a", "rod", "rex", "red" }
KEYS, LONG = { "a", "b", "c" }, ("long"):rep(40)
function pick(list, n) return list[n % #list + 1] end
function fold(sum, v)
  if v == nil then v = 1 elseif v == true then v = 2 elseif v == false then v = 3 elseif v == "red" then v = 4
  elseif type(v) == "string" then v = 5 + #v elseif type(v) == "table" then v = 6
  elseif type(v) ~= "number" then v = v.id % 1000 + (v:alive() and 0.5 or 0) end
  return (sum * 3 + v % 1009) % 1000003
end
function range(n) local t = {} for i = 1, n do t[i] = i end return t end
`

// hotFields reads and writes a field of each kind, in the component PART of the entity WHO.
const hotFields = `do
  local c = WHO.PART
  for _, v in ipairs({ c.X, c.F, c.I, c.U, c.B, c.E, c.N }) do sum = fold(sum, v) end
  sum = fold(sum, c.T)
  if "PART" ~= "Fixed" then
    c.X = pick(NUMBERS, n) c.F = pick(NUMBERS, n + 3) c.I = pick(INTEGERS, n) c.B = n % 3 == 0 c.Y = 0.3
    sum = fold(fold(fold(fold(sum, c.X), c.F), c.I), c.B)
    c.U = pick(INTEGERS, n + 1) c.E = pick(COLOURS, n) c.N = pick(NAMES, n) c.T = n % 4 > 0 and friend or nil
  end
end
`

const hotMain = `require("lib")
local S = {}
function S:on_start()
  self.sum, self.short, self.long, self.packed, self.holed = 0, range(8), range(50), range(200), range(40)
  self.holed[20], self.crew, self.map, self.far = nil, {}, { a = 1, b = 2, c = 3, [LONG] = 4 }, { 1, [90] = 2, [true] = 3 }
  for i = 1, 70 do self.crew[i] = tnx.spawn("Thing", { Fixed = { X = i, I = -i, N = "fixed" } }) end
  for i = 1, 8 do tnx.spawn("Puff") end
end
function S:post_physics()
  local sum, crew = self.sum, self.crew
  for _, e in ipairs(crew) do sum = fold(sum, e) end
  for i = 1, 70 do
    sum = fold(sum, crew[i])
    crew[i] = crew[i] or tnx.spawn("Thing")
  end
  for x = 0, 30, 10 do
    for _, e in ipairs(tnx.near("Thing", x, 0, 0, 4)) do sum = fold(sum, e) end
  end
  for _, list in ipairs({ self.short, self.long, self.packed, self.holed }) do
    for _, v in ipairs(list) do sum = fold(sum, v) end
  end
  pick(crew, tnx.tick * 11):destroy()
  self.sum = sum
  print(sum)
end
return S`

const hotThing = `local S = { GAIN = 3 }
function S:update()
  local shared, own = tnx.state, self.state
  local sum, n = shared.sum, self.id % 97 + tnx.tick
  local friend = pick(shared.crew, n) or self
  FIELDS
  if n % 5 == 0 then self.Transform.PosX = n % 31 end
  if n % 7 == 0 then friend.Transform.PosX = n % 29 end
  sum = fold(fold(fold(sum, friend.GAIN), friend.state.count), self)
  sum = fold(sum, pick({ self.Main, friend.Main }, n).I)

  if n % 2 == 0 then own.first = own.first or 1 end
  own.count, own.friend = (own.count or 0) + 1, own.friend or friend
  own.word = n % 3 == 0 and LONG or n % 3 == 1 and pick(NAMES, n) or nil
  local fresh = own.fresh
  if n % 4 == 0 or not fresh then own.fresh = { 1, 2, a = 3 } fresh = own.fresh end
  fresh[1], fresh.a = n, n
  for i = n, n + 2 do
    local short, long, packed, key = i % 8 + 1, i * 7 % 50 + 1, i * 13 % 200 + 1, pick(KEYS, i)
    sum = fold(fold(fold(fold(sum, shared.short[short]), shared.long[long]), shared.packed[packed]), shared.map[key])
    sum = fold(fold(fold(fold(sum, shared.far[i]), shared.far.absent), shared.packed[i + 150]), shared.holed[i % 40 + 1])
    shared.short[short] = i % 2 == 0 and pick(NAMES, i) or i % 3 == 0
    shared.long[long] = sum
    shared.packed[packed] = sum
    shared.map[i % 9 == 0 and LONG or key] = i % 5 > 0 and sum or nil
    shared.holed[i % 19 + 21] = sum
  end
  shared.sum = sum
  if tnx.tick == LAST and self.id % 64 == 0 then local c = friend.Main ENDING end
end
return S`

const hotPuff = `local S = {}
function S:update()
  local sum, n, friend = 0, self.id % 97 + tnx.tick, tnx.first("Thing")
  for other in tnx.each("Puff") do
    sum = fold(sum, other)
    FIELDS
  end
  local own = self.state
  own.sum = fold(own.sum or 0, sum + friend.Main.X)
  print(own.sum)
end
return S`

func hotGame(ending string) mod {
	fields := func(whos []string, parts ...string) (text string) {
		for _, who := range whos {
			for _, part := range parts {
				text += strings.NewReplacer("WHO", who, "PART", part).Replace(hotFields)
			}
		}
		return text
	}
	// Each has a function to itself, since one with them all would be too long to translate.
	var things string
	for _, who := range []string{"self", "friend"} {
		for _, part := range []string{"Main", "Look", "Config", "Fixed"} {
			things += "sum = (function(self, friend, n, sum) " + fields([]string{who}, part) + " return sum end)(self, friend, n, sum)\n"
		}
	}
	return mod{
		"mod.toml": manifest("temporal", 128) + "[entity.Puff]\ncomponents = [\"Look\"]\nscript = \"puff.lua\"\n",
		"base.lua": "return {}", "rule.lua": "return {}", "lib.lua": hotLibrary + gameBudget, "main.lua": hotMain,
		"thing.lua": strings.NewReplacer("FIELDS", things, "LAST", fmt.Sprint(hotTicks), "ENDING", ending).Replace(hotThing),
		"puff.lua":  strings.Replace(hotPuff, "FIELDS", fields([]string{"self", "other"}, "Look"), 1),
	}
}

func playHot(t *testing.T, m mod, set ...string) (s *session, err error) {
	s = &session{world: m.load(t, set, &nearby.Plugin{}), reached: map[string]bool{}}
	for err = s.Start(); s.record("Step", err); err = s.Step() {
		if s.Tick() > hotTicks {
			t.Fatal("the game did not end")
		}
		// The ticks come out differently, since they read volatile fields, but alike in every tier.
		if s.Tick()%4 == 3 && !s.record("Redo", s.Redo(s.Tick()-2)) {
			t.Fatalf("%v: %v", set, s.transcript[len(s.transcript)-2:])
		}
	}
	return s, err
}

func TestHotCodeGivesTheSameBits(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // Native code does not run while the collector marks.
	for numeric, ending := range map[string]struct{ code, message string }{
		"float": {"squander() ruler()", "budget"},
		"fixed": {"c.X = 0 / 0", "NaN"},
	} {
		t.Run(numeric, func(t *testing.T) {
			m := hotGame(ending.code)
			oracle, err := playHot(t, m, "numeric="+numeric, "width=scalar")
			if !strings.Contains(err.Error(), ending.message) || oracle.Tick() < hotTicks-1 {
				t.Fatalf("the game ended after tick %d with %v", oracle.Tick(), err)
			}
			for _, simd := range []string{"auto", "off"} {
				s, _ := playHot(t, m, "numeric="+numeric, scalarOnly, "simd="+simd)
				if d := s.difference(oracle); d != "" {
					t.Errorf("simd=%s: %s", simd, d)
				}
			}
		})
	}
}
