local Walker = {}

function Walker:pre_physics(dt)
  local p = self.Transform
  local keep = 1 - dt / (1 + math.sqrt(p.PosX * p.PosX + p.PosZ * p.PosZ))
  p.PosX, p.PosZ = p.PosX * keep, p.PosZ * keep
end

return Walker
