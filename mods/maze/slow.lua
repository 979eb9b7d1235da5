---@class Slow: tnx.AnyEntity
local Slow = {}

function Slow:update(dt)
  self.Slow.Left = self.Slow.Left - dt
  if self.Slow.Left > 0 then return end
  self:remove("Slow")
  self.Animation.Speed, self.Color.R, self.Color.G = 1, 1, 1
end

return Slow
