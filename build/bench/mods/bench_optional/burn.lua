local Burn = {}

function Burn:update(dt)
  local fire = self.Burning
  fire.Left = fire.Left - dt
  self.Health.HP = self.Health.HP - fire.Damage * dt
  if fire.Left <= 0 then self:remove("Burning") end
end

return Burn
