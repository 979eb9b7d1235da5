local Booster = {}

function Booster:update(dt)
  local t, v = self.Transform, self.Velocity
  if tnx.input.down("boost") then dt = dt * 2 end
  t.PosX = t.PosX + v.VelX * dt
  t.PosZ = t.PosZ + v.VelZ * dt
end

return Booster
