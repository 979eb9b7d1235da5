-- The swarm on plain tables, for LuaJIT. The caller defines `rule`,
-- the mod's own script.
local hook, motes = rule.pre_physics, {}
local swarm = {}

function swarm.add(px, py, pz, vx, vy, vz, left)
  motes[#motes + 1] = {
    Transform = { PosX = px, PosY = py, PosZ = pz, RotQx = 0, RotQy = 0, RotQz = 0, RotQw = 1 },
    Velocity = { VelX = vx, VelY = vy, VelZ = vz },
    Life = { Left = left },
  }
end

function swarm.tick(dt)
  for i = 1, #motes do hook(motes[i], dt) end
end

function swarm.get(i)
  local t, v = motes[i].Transform, motes[i].Velocity
  return t.PosX, t.PosY, t.PosZ, v.VelX, v.VelY, v.VelZ, motes[i].Life.Left
end

return swarm
