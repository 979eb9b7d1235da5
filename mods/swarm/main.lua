local Game = {}

local PUFFS, GOLDEN_ANGLE, ORBIT = 1000, math.pi * (3 - math.sqrt(5)), 0.5

local function around(middle, spread)
  return { min = middle - spread, max = middle + spread }
end

-- The cubes start as puffs that fill a turning disc, in a hue for each direction.
function Game:on_start()
  local count, radius = tnx.settings.count, tnx.settings.radius
  for i = 1, PUFFS do
    local distance, angle = radius * math.sqrt(i / PUFFS), i * GOLDEN_ANGLE
    local x, z = distance * math.cos(angle), distance * math.sin(angle)
    local function channel(offset) return around(0.6 + 0.45 * math.cos(2 * angle + distance / 12 + offset), 0.08) end
    tnx.spawn_many("Cube", math.ceil(count * i / PUFFS) - math.ceil(count * (i - 1) / PUFFS), {
      Transform = { PosX = around(x, radius / 25), PosY = around(2, 2), PosZ = around(z, radius / 25) },
      Velocity = { VelX = -z * ORBIT, VelZ = x * ORBIT },
      Color = { R = channel(0), G = channel(2.1), B = channel(4.2) },
    })
  end
end

function Game:draw()
  tnx.hud.text(tnx.count("Cube") .. " cubes, one Lua hook, 512 ticks a second. F1 to inspect", 24, 18, { color = "#b8c4e8" })
end

return Game
