package scripting_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag/diagtest"
)

const hostileGame = `
-- bad/mod.toml --
[mod]
name = "bad"
main = "main.lua"
[entity.Thing]
components = ["CTransform"]
[entity.Hoarder]
script = "hoarder.lua"
-- bad/hoarder.lua --
return { update = function(self) HOARD
end }
-- bad/main.lua --
local Game = {}
function Game:on_ping() pcall(tnx.emit, "ping") tnx.emit("ping") end
function Game:on_start() BODY
end
return Game
-- other/mod.toml --
[mod]
name = "other"
main = "main.lua"
-- other/main.lua --
secret, string.shout, math.pi = 1, string.upper, 3
return {}
`

func TestHostileScriptsEndWithADiagnostic(t *testing.T) {
	if testing.Short() {
		t.Skip("each of these uses up a whole budget")
	}
	const spent = " -- error: used up its budget -- note: of mod bad"
	for _, body := range []string{
		`while true do end` + spent,
		`local function f() return f() end f()` + spent,
		`while true do pcall(error, "x") end` + spent,
		`return xpcall(function() while true do end end, function() while true do end end)` + spent,
		`local s = ("a"):rep(100):find(".-.-.-.-.-.-b")` + spent,
		`while true do print("x") end` + spent,
		`while true do self[1], self[2] = nil, 2; self[1] = 1 end` + spent,
		`while true do self:after(9, "on_start") end` + spent,
		`local function f() return 1 + f() end f() -- error: stack overflow`,
		`local s = "x" while true do s = s .. s end -- error: longer than 4 MB`,
		`local s = ("x"):rep(1e10) -- error: longer than 4 MB`,
		`local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end -- error: MB of memory|used up its budget`,
		`while true do pcall(tnx.spawn, "Thing") end -- error: is full`,
		`tnx.spawn_many("Thing", 1 / 0) -- error: is full`,
		`local x = ` + strings.Repeat("{", 100_000) + ` -- error: nested more than`,
		`os.exit(3) -- error: global 'os'`,
		`io.open("mod.toml") -- error: global 'io'`,
		`loadstring("return 1") -- error: global 'loadstring'`,
		`getmetatable("").__index.rep = nil -- error: .`,
	} {
		t.Run(body[:min(len(body), 40)], func(t *testing.T) {
			diagtest.RunText(t, strings.NewReplacer("BODY", body, "HOARD", "").Replace(hostileGame), play(t))
		})
	}
}

func TestMemoryIsWatchedAcrossATicksHooks(t *testing.T) {
	game := strings.NewReplacer("BODY", `tnx.spawn_many("Hoarder", 2000)`,
		"HOARD", `self.state.s = ("x"):rep(1e6) .. self.id -- error: MB of memory in one tick`).Replace(hostileGame)
	diagtest.RunText(t, game, play(t))
}

func TestKeepingAnIteratorCostsItsEntities(t *testing.T) {
	diagtest.RunText(t, `-- game/mod.toml --
mod = { name = "game", api = 2, main = "main.lua" }
entity.Ant = { components = ["CTransform"] }
-- game/main.lua --
return { on_start = function(self)
  tnx.spawn_many("Ant", 20000)
  for i = 1, 29.9e6 do end
  for i = 1, 10 do self.kept = tnx.each("Ant") end -- error: used up its budget
end }`, play(t))
}

func TestLimitsLeaveRoomForRealUse(t *testing.T) {
	for _, body := range []string{
		`for i = 1, 1e5 do tnx.spawn("Thing", { Transform = { PosX = i, PosY = math.random(), PosZ = math.sin(i) } }) end`,
		`local t = { [6e7] = 1, [2 ^ 40] = 2 } self[6e7] = t[6e7] + t[2 ^ 40] assert(self[6e7] == 3 and #t == 0)`,
		`local t = {} for i = 1, 1e6 do t[i] = i end assert(#t == 1e6)`,
		`assert(secret == nil and string.shout == nil and math.pi > 3, "another mod's globals are its own")`,
	} {
		diagtest.RunText(t, strings.NewReplacer("BODY", body+" tnx.quit()", "HOARD", "").Replace(hostileGame), play(t))
	}
}
