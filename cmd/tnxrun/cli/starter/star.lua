---@class Star
local Star = {}

local GRAVITY, REACH = 6, 2

-- This touches only its own entity, so it is compiled to run on many stars at once.
function Star:pre_physics(dt)
  local p, v = self.Transform, self.Velocity
  v.VelY = v.VelY - GRAVITY * dt
  p.PosY = p.PosY + v.VelY * dt
  if p.PosY < 0 then
    self:defer("land")
  end
end

-- A deferred method runs after the sweep, and may touch anything.
function Star:land()
  local basket = tnx.first("Basket")
  if math.abs(self.Transform.PosX - basket.Transform.PosX) < REACH then
    tnx.emit("caught", self.Prize.Worth)
  end
  self:destroy()
end

return Star
