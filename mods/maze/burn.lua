---@class Burn: tnx.AnyEntity
local Burn = {}

function Burn:update(dt)
  self:hurt(self.Burn.Damage * dt)
  self.Burn.Left = self.Burn.Left - dt
  if self.Burn.Left > 0 then return end
  self:remove("Burn")
  self:remove("Emitter")
end

return Burn
