local Enemy = {}

-- This is compiled to AVX2. The system "separate" then keeps the horde apart.
function Enemy:pre_physics(dt)
  local p, foe = self.Transform, self.Foe
  if foe.Stun > 0 then
    foe.Stun = foe.Stun - dt
    return
  end
  local dx, dz = tnx.state.x - p.PosX, tnx.state.z - p.PosZ
  local step = foe.Speed * dt / (math.sqrt(dx * dx + dz * dz) + 0.01)
  p.PosX, p.PosZ = p.PosX + dx * step, p.PosZ + dz * step
  self:set_rotation(math.atan2(-dx, -dz))
end

function Enemy:hurt(damage, stun)
  local foe = self.Foe
  foe.Health, foe.Stun = foe.Health - damage, math.max(foe.Stun, stun or 0)
  if foe.Health <= 0 then self:die() end
end

function Enemy:die()
  local p, color = self.Transform, self.Color
  tnx.state.score = tnx.state.score + self.Foe.Worth
  tnx.spawn_many("Spark", 3, { VisualTransform = { PosX = p.PosX, PosZ = p.PosZ }, Color = { R = color.R, G = color.G, B = color.B } })
  self:destroy()
end

return Enemy
