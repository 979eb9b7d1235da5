local effects, field = require("effects"), require("field")

---@class Shot
local Shot = {}
local RADIUS, HIT_RADIUS, PUSH = 0.1, 0.85, 0.15

function Shot:post_physics()
  local p, v, pilot = self.Transform, self.Velocity, self.Owner.Pilot
  local ship = tnx.nearest("Ship", p.PosX, p.PosY, p.PosZ, HIT_RADIUS, { where_not = { Owner = { Pilot = pilot } } })
  local _, _, blocked = field.clear(p.PosX, p.PosY, RADIUS)
  if ship then ship:hurt(1, pilot, v.VelX * PUSH, v.VelY * PUSH) end
  if ship or blocked then
    effects.sparks(self, 6, 6)
    self:destroy()
  end
end

return Shot
