local Chip = {}

function Chip:update(dt)
  local p, v = self.VisualTransform, self.Chip
  v.VelY = v.VelY - 25 * dt
  p.PosX, p.PosY = p.PosX + v.VelX * dt, p.PosY + v.VelY * dt
  self.Color.A = self.Color.A - 1.4 * dt
  if self.Color.A <= 0 then self:destroy() end
end

return Chip
