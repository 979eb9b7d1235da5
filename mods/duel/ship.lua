local effects, field, pilots = require("effects"), require("field"), require("pilots")

---@class Ship
local Ship = { HEALTH = 5, BOMB_SECONDS = 3, BOMB_RANGE = 14 }
local RADIUS, THRUST, DRAG, TURN = 0.7, 34, 3.2, 7
local GUN_SECONDS, SHOT_SPEED, AHEAD = 0.2, 26, 7

-- Returns the way to fly, whether to fire and whether to bomb.
function Ship:controls()
  local pilot, p = self.Owner.Pilot, self.Transform
  if pilot ~= pilots.DRONE then
    local input = tnx.input
    return input.axis("move_x", pilot), input.axis("move_y", pilot), input.down("fire", pilot), input.pressed("bomb_ahead", pilot)
  end
  local prey = tnx.nearest("Ship", p.PosX, p.PosY, p.PosZ, self)
  if not prey then return 0, 0, false, false end
  local angle = math.atan2(prey.Transform.PosY - p.PosY, prey.Transform.PosX - p.PosX) + 0.6 * math.sin(1.7 * tnx.time)
  return 0.4 * math.cos(angle), 0.4 * math.sin(angle), tnx.time % 2 < 0.6, false
end

function Ship:pre_physics(dt)
  local ship, p, v = self.Ship, self.Transform, self.Velocity
  local x, y, fire, bomb = self:controls()
  local tilt = field.length(x, y)
  local thrust = THRUST / math.max(tilt, 1)
  v.VelX, v.VelY = v.VelX + (thrust * x - DRAG * v.VelX) * dt, v.VelY + (thrust * y - DRAG * v.VelY) * dt
  if tilt > 0 then
    local turn = (math.atan2(y, x) - ship.Heading + math.pi) % (2 * math.pi) - math.pi
    ship.Heading = (ship.Heading + field.clamp(turn, TURN * dt)) % (2 * math.pi)
  end
  self:set_rotation(0, 0, ship.Heading)

  ship.GunWait, ship.BombWait, ship.Shield = math.max(ship.GunWait - dt, 0), math.max(ship.BombWait - dt, 0), math.max(ship.Shield - dt, 0)
  self.Color.A = ship.Shield > 0 and 0.55 + 0.3 * math.sin(25 * ship.Shield) or 1
  if fire then self:shoot() end
  if bomb then self:bomb(p.PosX + AHEAD * math.cos(ship.Heading), p.PosY + AHEAD * math.sin(ship.Heading)) end
end

function Ship:post_physics()
  local p = self.Transform
  p.PosX, p.PosY = field.clear(p.PosX, p.PosY, RADIUS)
end

function Ship:shoot()
  local ship, p, pilot = self.Ship, self.Transform, self.Owner.Pilot
  if ship.GunWait > 0 then return end
  ship.GunWait = GUN_SECONDS
  local x, y = math.cos(ship.Heading), math.sin(ship.Heading)
  local shot = tnx.spawn("Shot", {
    Transform = { PosX = p.PosX + RADIUS * x, PosY = p.PosY + RADIUS * y },
    Velocity = { VelX = SHOT_SPEED * x, VelY = SHOT_SPEED * y },
    Owner = { Pilot = pilot },
    Color = effects.color(pilot),
  })
  shot:set_rotation(0, 0, ship.Heading)
  effects.sound("sound/shot.wav", self, 0.25)
end

-- Drops a bomb as near to a point as its range and the walls allow.
function Ship:bomb(x, y)
  local p, pilot = self.Transform, self.Owner.Pilot
  if self.Ship.BombWait > 0 then return end
  self.Ship.BombWait = self.BOMB_SECONDS
  local dx, dy = field.clamp(x, field.HALF_WIDTH) - p.PosX, field.clamp(y, field.HALF_HEIGHT) - p.PosY
  local share = self.BOMB_RANGE / math.max(field.length(dx, dy), self.BOMB_RANGE)
  tnx.spawn("Bomb", {
    Transform = { PosX = p.PosX + share * dx, PosY = p.PosY + share * dy },
    Owner = { Pilot = pilot },
    Color = effects.color(pilot),
  })
end

function Ship:hurt(damage, by, push_x, push_y)
  local ship, v = self.Ship, self.Velocity
  if ship.Shield > 0 or tnx.state.winner then return end
  ship.Health, v.VelX, v.VelY = ship.Health - damage, v.VelX + push_x, v.VelY + push_y
  if ship.Health > 0 then return effects.sound("sound/hit.wav", self, 0.6) end
  effects.blast(self, 2)
  self:destroy()
  tnx.emit("downed", self.Owner.Pilot, by)
end

return Ship
