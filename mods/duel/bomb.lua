local effects = require("effects")

---@class Bomb
local Bomb = { FUSE = 0.9, RADIUS = 3 }
local DAMAGE, PUSH = 3, 16

function Bomb:on_spawn()
  self.Scale.ScaleX, self.Scale.ScaleY = 2 * self.RADIUS, 2 * self.RADIUS
  self:after(self.FUSE, "explode")
  effects.sound("sound/fall.wav", self, 0.3)
end

function Bomb:update() self:set_rotation(0, 0, 3 * tnx.time) end

-- It spares nobody, its owner included.
function Bomb:explode()
  local p = self.Transform
  for _, ship in ipairs(tnx.near("Ship", p.PosX, p.PosY, p.PosZ, self.RADIUS)) do
    local away = math.atan2(ship.Transform.PosY - p.PosY, ship.Transform.PosX - p.PosX)
    ship:hurt(DAMAGE, self.Owner.Pilot, PUSH * math.cos(away), PUSH * math.sin(away))
  end
  effects.blast(self, self.RADIUS)
  self:destroy()
end

return Bomb
