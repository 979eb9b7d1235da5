local Reader = {}

function Reader:update(dt)
  local t, v = self.Transform, self.Velocity
  local speed = tnx.state.speeds[self.Runner.Number % 16 + 1]
  t.PosX = t.PosX + v.VelX * speed * dt
  t.PosZ = t.PosZ + v.VelZ * speed * dt
end

return Reader
