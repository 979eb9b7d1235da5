local Boid = {}
local SPEED = { wander = 2, chase = 6, flee = 9 }

local function clamp(v, limit)
  return math.max(-limit, math.min(v, limit))
end

function Boid:update(dt)
  local p, v, mind = self.Transform, self.Velocity, self.Mind
  local dx, dz = tnx.state.x - p.PosX, tnx.state.z - p.PosZ
  local distance = math.sqrt(dx * dx + dz * dz) + 0.001

  if distance < 20 then
    mind.Mood = "flee"
  elseif distance < 60 and mind.Stamina > 2 then
    mind.Mood = "chase"
  else
    mind.Mood = "wander"
  end

  local push = SPEED[mind.Mood] / distance
  if mind.Mood == "wander" then
    mind.Stamina = math.min(mind.Stamina + dt, 5)
    dx, dz = dz, -dx
  elseif mind.Mood == "flee" then
    dx, dz = -dx, -dz
  else
    mind.Stamina = mind.Stamina - dt
  end

  v.VelX = v.VelX + clamp(dx * push - v.VelX, 10 * dt)
  v.VelZ = v.VelZ + clamp(dz * push - v.VelZ, 10 * dt)
  p.PosX, p.PosZ = p.PosX + v.VelX * dt, p.PosZ + v.VelZ * dt
end

return Boid
