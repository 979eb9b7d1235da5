local Spawner = {}

function Spawner:update(dt)
  local t, v = self.Transform, self.Velocity
  t.PosX = t.PosX + v.VelX * dt
  t.PosZ = t.PosZ + v.VelZ * dt
  if self.Runner.Number == 500 then
    tnx.spawn("Puff", { Transform = { PosX = t.PosX, PosZ = t.PosZ } })
  end
end

return Spawner
