package samebits

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting"
)

var few = population{count: 45, survivors: 40}

// withState adds the main script of the random programs.
func (m mod) withState() mod {
	m["main.lua"] = strings.Replace(mainScript, "LEADER", `tnx.first("Thing")`, 1)
	return m
}

func onlyHook(t *testing.T, m mod) scripting.Hook {
	t.Helper()
	hooks := m.load(t, nil).scripts.Hooks()
	if len(hooks) != 1 {
		t.Fatalf("there are %d hooks, want 1", len(hooks))
	}
	return hooks[0]
}

func TestTheSubsetRunsWide(t *testing.T) {
	const top = `local T = { red = 1, green = 2, blue = 3, 4 } local function two(x, ...) return x, ... end ` +
		`local BIG = {} for i = 1, 100 do BIG[i] = i / 3 end ` +
		`function S:half(x) return x / 2 end function S:note(x) print(self.id, x) end`
	for name, body := range map[string]string{
		"fields":            `m.X, m.F, m.I, m.U, m.B, m.E, m.N, m.T = s.X, s.F, s.I, s.U, s.B, s.E, s.N, s.T`,
		"tiers":             `self.Look.X, self.Config.X = self.Config.Y, self.Look.Y`,
		"chosen alias":      `local p = m.B and m or self.Look; p.X = 1`,
		"arithmetic":        `m.X = -(m.X + m.Y - 1) * m.Z / 3 % 5 + m.Y ^ 2`,
		"logic":             `m.B = m.X < 1 and m.Y >= 2 or not (m.Z ~= 3)`,
		"branches":          `if m.X > 1 then m.I = 1 elseif m.B then return else m.I = 2 end m.U = 3`,
		"enums":             `if m.E == "red" then m.E = "blue" end m.X = T[m.E]`,
		"numeric keys":      `m.X = T[m.I] or #T`,
		"loop":              `for i = 1, 64 do if m.X > i then break end m.I = i end`,
		"math":              `m.X = math.abs(math.min(m.X, 1)) + math.max(math.floor(m.Y), math.ceil(m.Z)) + math.sqrt(m.U)`,
		"trigonometry":      `m.X = math.sin(m.X) + math.cos(m.Y) + math.atan2(m.Y, m.Z) + math.exp(-m.U)`,
		"helpers":           `m.X, m.Y = two(m.Y, self:half(m.X))`,
		"local function":    `local function f() return m.Y end m.X = f()`,
		"shadowing":         `local two = function(x) return (two(x)) + 1 end local m, s = s, m; s.X = two(m.X)`,
		"implicit arg":      `local function f(...) return arg == nil end m.B = f(1)`,
		"guarded helper":    `local function f(x) if x == x then return x end error("NaN") end m.X = f(m.Y) + (m.U >= 0 and 1 or error("below"))`,
		"super":             `super.update(self, dt) m.X = dt`,
		"settings and time": `m.X = tnx.settings.gain * tnx.tick + tnx.time`,
		"state":             `if tnx.state.flag or tnx.state.mode == "oak" then m.X = tnx.state.wind + tnx.state.nest.depth end`,
		"entity in state":   `m.B = self == tnx.state.leader or m.T == tnx.state.leader; m.T = tnx.state.leader`,
		"random":            `if m.B then m.X = self:random() end m.I = self:random(2, 9)`,
		"rotation":          `self:set_rotation(m.X, m.Y)`,
		"destroy":           `if m.X > 5 then self:destroy() end m.B = self:alive()`,
		"defer":             `if m.B then self:defer("note", 2) end self:defer("note")`,
		"gather":            `m.X = tnx.state.list[m.I % 2 + 1] + #tnx.state.list + (tnx.state.list[m.U] or 0)`,
		"nested gather":     `local row = tnx.state.grid[m.U % 3] if row then m.X, m.B = row[m.U % 2 + 1].x, row[1].name == "oak" end`,
		"large table":       `m.X = BIG[m.U % 100 + 1]`,
		"record":            `local v = { x = m.X, y = 1 } if m.B then v.x, v.y = v.y, v.x end m.X, m.Y = v.x, v.y`,
		"for-in":            `for i, v in ipairs(T) do m.X = m.X + v * i end for k, v in pairs(T) do if m.E == k then m.I = v end end`,
		"shared variable":   `local n = 0 local function add(x) n = n + x end if m.B then add(m.X) end add(1) m.Y = n`,
		"untaken loop":      `while m.U < 0 do m.U = m.U + 1 end repeat m.I = 1 until true`,
		"untaken print":     `if m.U < 0 then print("below", m.U) end m.X = 1`,
		"masked NaN":        `local root = math.sqrt(m.X) if m.X >= 0 then m.Y = root end`,
		"masked error":      `if m.X ~= m.X then error("NaN in " .. self.id) end assert(m.U >= 0)`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range compare(t, modWith(top, "local m, s = self.Main, self.Fixed; "+body).withState(), few, ways[:4]) {
				if r.scalarBecause != nil || r.failed() || r.exits > 0 || r.sweeps == 0 {
					t.Errorf("scalar because %q; %d entities of %d sweeps fell back; error %q",
						r.scalarBecause, r.exits, r.sweeps, r.moments[len(r.moments)-1].fault)
				}
			}
		})
	}
}

func TestRefusalsNameTheLineAndTheConstruct(t *testing.T) {
	const top = `local count, T, MAGIC = 0, { 1, nil, 3 }, setmetatable({}, { __add = function() return 1 end }) function S:note() end`
	for body, want := range map[string]string{
		`while true do m.X = 1 end`:        "goes round a while or repeat loop",
		`for _ in pairs(tnx.state) do end`: "has a for-in loop that is not over a constant table of at most 64 entries",
		`m.X = tnx.state.a[m.I][m.U][m.I]`: "reads tnx.state.a[…][…][…] with more than 2 keys that vary",
		`m.X = tnx.state[m.N]`:             "reads tnx.state[…] with a name field's text as the key",
		`m.X = MAGIC + 1`:                  "does arithmetic on a table",
		`print("at " .. m.X, { m.Y })`:     "calls print",
		`for i = 1, m.I do end`:            "has a for loop whose bounds are not constants",
		`for i = 1, 65 do end`:             "has a for loop of more than 64 rounds",
		`local t = { m.X }`:                "makes a table",
		`m.N = "a" .. m.N`:                 "joins strings",
		`tnx.spawn("Thing", {})`:           "calls tnx.spawn",
		`print(m.X)`:                       "calls print",
		`missing()`:                        "calls missing, which is nil",
		`m.X = math.random()`:              "calls math.random, which all entities draw from in turn; self:random() is wide",
		`self:update(dt)`:                  "calls self:update recursively",
		`count = 1`:                        "assigns to count, which is frozen",
		`m.X = self.state.x`:               "uses self.state, which is not in a component",
		`m.X = m.W`:                        "uses m.W, which Main does not have",
		`m.X = self.Velocity.VelX`:         "reads self.Velocity, which Thing does not have",
		`self.x = 1`:                       "writes self.x, which is a member of the entity and not a field of a component",
		`self.Fixed.X = 1`:                 "writes Fixed.X, which is static",
		`m.E = "pink"`:                     `stores the string "pink" in Main.E`,
		`tnx.state.x = 1`:                  "writes tnx.state.x, which all entities share",
		`tnx.state.nest.x = 1`:             "writes tnx.state.nest.x, which all entities share",
		`m.X = m.T.Main.X`:                 "reads m.T.Main from another entity",
		`m.T:destroy()`:                    "reads m.T:destroy from another entity",
		`self:defer("nothing")`:            "defers nothing, which is not a method of Thing",
		`self:defer("note", m.X)`:          "defers note with an argument that is not a constant",
		`self:defer("note", nil)`:          "defers note with nil as its last argument",
		`m.X = tnx.state.leader.Main.X`:    "reads tnx.state.leader.Main from another entity; a main script can copy the numbers into tnx.state",
	} {
		hook := onlyHook(t, modWith(top, "local m = self.Main\ndo "+body+" end\nm.Y = 1"))
		if hook.Wide || hook.Reason != want || hook.Pos.Line != 3 || !strings.HasSuffix(hook.Pos.File, "thing.lua") {
			t.Errorf("%s\n got %v: %s\nwant thing.lua:3: %s", body, hook.Pos, hook.Reason, want)
		}
	}
}

func TestEveryObstacleIsListedOnce(t *testing.T) {
	hook := onlyHook(t, modWith("", `local m = self.Main
local all = tnx.count("Thing")
for e in tnx.each("Thing") do
  if e.Main.X > all then m.X = math.random() end
end
if m.B then tnx.spawn("Thing", {
  Main = { X = m.X, N = "n" .. m.I } }) end
self.state.seen = { all }`))
	var got []string
	for _, o := range hook.Obstacles() {
		got = append(got, fmt.Sprint(o.Pos.Line, " ", o.Reason[:min(len(o.Reason), 17)]))
	}
	if want := []string{"3 calls tnx.count", "4 calls tnx.each", "5 calls math.random", "7 calls tnx.spawn", "9 uses self.state, "}; !slices.Equal(got, want) || hook.Wide {
		t.Errorf("the obstacles are %q, want %q", got, want)
	}
}

func TestARefusalInAHelperNamesTheHelpersFile(t *testing.T) {
	m := modWith("", "super.help(self)")
	m["base.lua"] = "local B = {}\nfunction B:help()\n\n\nprint() end return B"
	if hook := onlyHook(t, m); hook.Pos.Line != 5 || !strings.HasSuffix(hook.Pos.File, "base.lua") {
		t.Errorf("the refusal is at %v, want base.lua:5", hook.Pos)
	}
}

func TestASystemsMemberHidesTheLongNameOfAComponentInEveryTier(t *testing.T) {
	m := modWith("", "")
	m["thing.lua"], m["rule.lua"] = "return {}", "return { CMain = { U = 5 }, update = function(self) self.Main.U = self.CMain.U + 1 end }"
	for _, r := range compare(t, m, few, ways[:4]) {
		if r.failed() || r.scalarBecause != nil {
			t.Errorf("the refusals are %q, and the error %q", r.scalarBecause, r.moments[len(r.moments)-1].fault)
		}
	}
}

// These compile, but meet at run time a value that only scalar code can handle.
func TestEntitiesThatExitGiveTheSameBits(t *testing.T) {
	for _, body := range []string{
		`if m.X > 4 then m.Y = tnx.state.leader[m.B and "Main" or "Look"].Y + 1 else m.Y = m.Y + 1 end`,
		`(m.T or self).Main.X = 1`, `m.X = (m.B and "5" or 1) + 1`, `m.B = self:is(m.B and tnx.state.kind or "Thing")`, `m.N = tnx.state.mode or "red"`,
		`(m.B and m or tnx.state).X = 1`, `m.X = (m.B and setmetatable({}, { __add = function() return 1 end }) or 1) + 1`,
		`while m.I > 0 and m.I < 50 do m.I = m.I - 7 end`, `if m.B then tnx.state.list[1] = m.X end m.Y = tnx.state.list[m.U % 2 + 1]`,
		`if m.X > 4 and m.N == tnx.state.mode then self:destroy() end m.Y = self:random()`,
	} {
		m := modWith("", "local m = self.Main; if tnx.state.leader then "+body+" end").withState()
		for _, r := range compare(t, m, few, ways[:4]) {
			if r.failed() || r.exits == 0 {
				t.Errorf("%s: %d entities fell back, and the last error is %q", body, r.exits, r.moments[len(r.moments)-1].fault)
			}
		}
	}
}

func TestARareCallIsAnExit(t *testing.T) {
	for _, body := range []string{
		`m.Y = self:random() if m.Y < 0.1 then print(self.id, m.Y) end m.Z = self:random()`,
		`if self:random() < 0.1 then tnx.spawn(self.type) self:destroy() end m.Z = m.Z + 1`,
	} {
		for _, r := range compare(t, modWith("", "local m = self.Main; "+body), few, ways[:4]) {
			if r.scalarBecause != nil || r.failed() || r.exits == 0 {
				t.Errorf("%s: scalar because %q; %d exits; error %q", body, r.scalarBecause, r.exits, r.moments[len(r.moments)-1].fault)
			}
		}
	}
}

// Released mods declare such hooks wide, and so would not load if they were refused.
func TestTheArgumentsOfErrorAreNoObstacle(t *testing.T) {
	for _, body := range []string{
		`error(("%s must override update"):format(self.type))`,
		`error(m.B and tostring(m.X) or self.state.why)`,
		`if m.B then error("at " .. m.Nope) end`,
	} {
		if hook := onlyHook(t, modWith("", "local m = self.Main; "+body)); !hook.Wide || len(hook.Obstacles()) > 0 {
			t.Errorf("%s: the obstacles are %v", body, hook.Obstacles())
		}
	}
}

func TestAHookMayBeABuiltin(t *testing.T) {
	for builtin, wide := range map[string]bool{"print": false, "math.floor": false, "super.is": false, "super.destroy": true, "super.random": true} {
		m := modWith("", "")
		m["thing.lua"] = "return { update = " + builtin + " }"
		if because := compare(t, m, few, ways[:4])[0].scalarBecause; wide != (because == nil) {
			t.Errorf("%s: the refusals are %q", builtin, because)
		}
	}
}

func TestTheLongestHooksOfTheLastReleaseAreWide(t *testing.T) {
	for _, body := range []string{
		"for k = 1, 45 do for i = 1, 64 do for j = 1, 64 do end end end",
		"for i = 1, 26 do for j = 1, 26 do m.X = m.X + (tnx.state[i * 26 + j] or 0) end end",
	} {
		if hook := onlyHook(t, modWith("", "local m = self.Main; "+body)); !hook.Wide {
			t.Errorf("%s: it %s", body, hook.Reason)
		}
	}
}

func TestLimitsEndInRefusals(t *testing.T) {
	doubling, chain := "local function f0(x) return x + 1 end ", "local function f0(x) return x end "
	for i := 1; i <= 40; i++ {
		chain += fmt.Sprintf("local function f%d(...) return f%d(...) end ", i, i-1)
		doubling += fmt.Sprintf("local function f%d(x) return f%d(f%[2]d(x)) end ", i, i-1)
	}
	const nest, ends = "for i = 1, 64 do for j = 1, 64 do for k = 1, 64 do ", " end end end"
	for _, c := range []struct{ top, body, want string }{
		{"", nest + ends, "is too long"},
		{"", nest + "m.X = m.X + k" + ends, "is too long"},
		{"", nest + "if m.X == i * 4096 + j * 64 + k then return end" + ends, "is too long"},
		{"", nest + "local a = 1; if m.B then a = 2 end" + ends, "is too long"},
		{"", "for i = 1, 64 do for j = 1, 64 do local _ = math.fmod(1e308, 1e-308), math.fmod(1e308, 1e-308), math.fmod(1e308, 1e-308) end end", "is too long"},
		{`local LONG = ("x"):rep(500000)`, "for i = 1, 64 do m.N = LONG end", "is too long"},
		{"", "for i = 1, 1e300 do end", "more than 64 rounds"},
		{"", "for i = 1, 0, 0 do end", "more than 64 rounds"},
		{doubling, "m.X = f30(m.X)", "is too long"},
		{chain, "m.X = f40(m.X)", "more than 32 deep"},
		{"local T = {} setmetatable(T, { __index = T })", "m.X = T.x", "too many metatables"},
		{"local T = setmetatable({}, { __index = function(t, k) return t[k] end })", "m.X = T.x", "recursively"},
	} {
		if hook := onlyHook(t, modWith(c.top, "local m = self.Main; "+c.body)); hook.Wide || !strings.Contains(hook.Reason, c.want) {
			t.Errorf("%s: the reason is %q, want %q in it", c.body, hook.Reason, c.want)
		}
	}
}

func TestLargeEnums(t *testing.T) {
	members := `"red", "green", "blue"`
	for i := 3; i < 1000; i++ {
		members += fmt.Sprintf(`, "v%d"`, i)
	}
	for body, wide := range map[string]bool{
		`if m.E == "blue" then m.E = "v999" elseif m.E ~= "red" then m.E = "blue" end`: true,
		`m.E = self.Look.E`: true,
		`for i = 1, 64 do m.E, self.Look.E = self.Look.E, m.E end`: false,
	} {
		m := modWith("", "local m = self.Main; "+body)
		m["mod.toml"] = strings.ReplaceAll(m["mod.toml"], `"red", "green", "blue"`, members)
		if because := compare(t, m, few, ways[:4])[0].scalarBecause; wide != (because == nil) {
			t.Errorf("%s: the refusals are %q", body, because)
		}
	}
}

func TestASteadyWideTickAllocatesNothing(t *testing.T) {
	m := modWith("", `local m, s = self.Main, tnx.state
		if s.flag and s.mode == "red" and self ~= s.leader then m.X = math.sin(self:random() * s.nest.depth) end
		m.Y, self.Config.X = m.Y + s.wind * tnx.time, s.list[2]`).withState()
	m["main.lua"] = strings.Replace(m["main.lua"], "post_physics", "unused", 1)
	m["mod.toml"] = strings.Replace(m["mod.toml"], "entities_per_chunk = 8", "entities_per_chunk = 40", 1) + "[[spawn]]\nentity = \"Thing\"\ncount = 100\n"
	for _, way := range ways[1:3] {
		w := m.load(t, way)
		step := func() {
			if err := w.Step(); err != nil {
				t.Fatal(err)
			}
		}
		for range 40 {
			step()
		}
		if n := testing.AllocsPerRun(50, step); n != 0 || !w.scripts.Hooks()[0].Wide {
			t.Errorf("%v: %v allocations a tick, and the hook is %+v", way, n, w.scripts.Hooks()[0])
		}
	}
}
