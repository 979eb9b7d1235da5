---@class Basket
local Basket = {}

function Basket:update(dt)
  local edge = tnx.settings.edge
  local x = self.Transform.PosX + tnx.input.axis("steer") * tnx.settings.speed * dt
  self.Transform.PosX = math.max(-edge, math.min(x, edge))
end

return Basket
