local Printer = {}

function Printer:update(dt)
  local t, v = self.Transform, self.Velocity
  t.PosX = t.PosX + v.VelX * dt
  t.PosZ = t.PosZ + v.VelZ * dt
  if t.PosX < 0 then print("a runner went backwards", t.PosX) end
end

return Printer
