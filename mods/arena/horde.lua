-- Other mods use this too, as require("arena:horde").
local horde = {}

local NEAR, FAR = 24, 140

-- place returns the fields of an enemy that starts somewhere around the player. Latecomers
-- start out of sight.
function horde.place()
  local inner = tnx.time == tnx.state.began and NEAR or 90
  local angle, distance = math.random() * 2 * math.pi, math.sqrt(inner ^ 2 + math.random() * (FAR ^ 2 - inner ^ 2))
  return { Transform = { PosX = tnx.state.x + distance * math.cos(angle), PosZ = tnx.state.z + distance * math.sin(angle) } }
end

-- blast hurts and stuns every enemy around a point.
function horde.blast(x, z, radius, damage, stun)
  for _, enemy in ipairs(tnx.near("Enemy", x, 0, z, radius)) do
    if enemy:alive() then enemy:hurt(damage, stun) end
  end
end

return horde
