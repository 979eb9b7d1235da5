local Reader = {}

function Reader:update(dt)
  local t, v = self.Transform, self.Velocity
  local speed = tnx.data.kinds[self.Gait.Kind].speed
  t.PosX = t.PosX + v.VelX * speed * dt
  t.PosZ = t.PosZ + v.VelZ * speed * dt
end

return Reader
