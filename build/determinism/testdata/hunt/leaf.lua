local Leaf = {}

function Leaf:pre_physics(dt)
  local v = self.Velocity
  v.VelX = v.VelX * 0.97 + (tnx.state.wind or 0) * dt
  v.VelZ = math.sin(tnx.time + self.Translation.PosX) * self:random()
end

return Leaf
