package nearby_test

import (
	"fmt"
	"testing"
)

func BenchmarkSeparate(b *testing.B) {
	for _, workers := range []string{"workers=1", "workers=2"} {
		b.Run(workers, func(b *testing.B) {
			w := start(b, horde, "game.count=10000", workers)
			w.step(600)
			for b.Loop() {
				w.step(1)
			}
		})
	}
}

func BenchmarkSeparatePile(b *testing.B) {
	w := start(b, fmt.Sprintf(penMod, `tnx.spawn_many("Sheep", 100000)`))
	for b.Loop() {
		w.step(1)
	}
}

const motes = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua" }
entity.Mote = { components = ["CTranslation", "CVelocity"], systems = ["integrate"] }
-- game/main.lua --
local function scan(x, z)
  local found = {}
  for e in tnx.each("Mote") do
    local p = e.Translation
    local dx, dz = p.PosX - x, p.PosZ - z
    if dx * dx + dz * dz <= 4 then found[#found + 1] = e end
  end
  return found
end
return { update = function() %s end, on_start = function()
  local span, speed = { min = 0, max = 100 }, { min = -1, max = 1 }
  tnx.spawn_many("Mote", 10000, { Translation = { PosX = span, PosZ = span }, Velocity = { VelX = speed, VelZ = speed } })
end }
`

func BenchmarkNear(b *testing.B) {
	for _, c := range []struct{ name, update string }{
		{"one scan", `scan(50, 50)`},
		{"100 calls", `for i = 1, 100 do tnx.near("Mote", i, 0, i, 2) end`},
		{"each moves and calls", `for e in tnx.each("Mote") do
			local p = e.Translation
			p.PosX = p.PosX + 0.01
			tnx.near("Mote", p.PosX, 0, p.PosZ, 1, e)
		end`},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := start(b, fmt.Sprintf(motes, c.update))
			for b.Loop() {
				w.step(1)
			}
		})
	}
}
