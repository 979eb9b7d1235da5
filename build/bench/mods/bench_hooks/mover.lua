local Mover = {}

function Mover:update(dt)
  local t, v = self.Transform, self.Velocity
  t.PosX = t.PosX + v.VelX * dt
  t.PosZ = t.PosZ + v.VelZ * dt
end

return Mover
