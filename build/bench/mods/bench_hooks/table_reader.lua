local KINDS = { walk = { speed = 1 }, trot = { speed = 2 }, run = { speed = 4 } }
local Reader = {}

function Reader:update(dt)
  local t, v = self.Transform, self.Velocity
  local speed = KINDS[self.Gait.Kind].speed
  t.PosX = t.PosX + v.VelX * speed * dt
  t.PosZ = t.PosZ + v.VelZ * speed * dt
end

return Reader
