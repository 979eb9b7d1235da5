local island = require("island")

---@class Hero
local Hero = {}
local SPEED, GRIP, JUMP, COYOTE, TURN, LOOK, REACH = 5, 12, 8, 0.1, 14, 2.5, 3
local HATS = { { 0.95, 0.3, 0.25 }, { 0.25, 0.55, 1 }, { 1, 0.8, 0.2 }, { 0.7, 0.4, 0.95 } }

-- Returns an angle that has gone some part of the short way round to another.
local function turn(from, to, part) return from + ((to - from + math.pi) % (2 * math.pi) - math.pi) * part end

function Hero:on_spawn()
  self.state.figure = self:children()[1]
  local hat, color = self.state.figure:children()[1].Color, HATS[(self.Player.Seat - 1) % #HATS + 1]
  hat.R, hat.G, hat.B = unpack(color)
  self:go_home()
end

function Hero:go_home()
  local place = self.Player.Seat - 1
  self:stand(-1 - place % 8, 0.85, 5 + math.floor(place / 8))
end

function Hero:stand(x, y, z)
  self.Player.Buggy, self.JoltBody.Mask = nil, 3
  self:remove("Parent")
  self:add("Character")
  tnx.teleport(self, x, y, z)
end

-- Returns a buggy that is within reach and has no driver, or nil.
function Hero:free_buggy()
  local p = self.Transform
  for buggy in tnx.each("Buggy") do
    local b = buggy.Transform
    if (b.PosX - p.PosX) ^ 2 + (b.PosY - p.PosY) ^ 2 + (b.PosZ - p.PosZ) ^ 2 < REACH ^ 2 and not buggy:driver() then return buggy end
  end
end

function Hero:get_in(buggy)
  self.Player.Buggy, self.JoltBody.Mask = buggy, 0
  self:remove("Character")
  self:add("Parent", { Entity = buggy, PosY = 0.8, PosZ = -0.2 })
end

-- Climbs out upwards, since there may be a wall on either side.
function Hero:get_out()
  local b = self.Player.Buggy.Transform
  self:stand(b.PosX, b.PosY + 1.5, b.PosZ)
end

function Hero:walk(dt)
  local player, c = self.Player, self.Character
  local right, forward = tnx.input.axis("move_x", player.Seat), tnx.input.axis("move_y", player.Seat)
  local speed = SPEED / math.max(math.sqrt(right ^ 2 + forward ^ 2), 1)
  local sin, cos = math.sin(player.View), math.cos(player.View)
  local x, z = (right * cos - forward * sin) * speed, (-right * sin - forward * cos) * speed
  c.VelX, c.VelZ = c.VelX + (x - c.VelX) * GRIP * dt, c.VelZ + (z - c.VelZ) * GRIP * dt
  if x ~= 0 or z ~= 0 then player.Facing = turn(player.Facing, math.atan2(x, z), TURN * dt) end
  self:set_rotation(player.Facing)
  if tnx.input.pressed("jump", player.Seat) and c.AirTime < COYOTE then c.VelY, c.AirTime = JUMP, COYOTE end
end

function Hero:pre_physics(dt)
  local player = self.Player
  player.View = player.View - tnx.input.axis("look", player.Seat) * LOOK * dt
  if tnx.input.pressed("use", player.Seat) then
    local buggy = self:free_buggy()
    if player.Buggy then self:get_out() elseif buggy then self:get_in(buggy) end
  end
  if player.Buggy then
    player.Facing = player.Buggy:heading()
    player.View = turn(player.View, player.Facing + math.pi, 2 * dt)
  else
    if self.Transform.PosY < island.SEA then self:go_home() end
    self:walk(dt)
  end
end

function Hero:clip()
  if self.Player.Buggy then return "sit" end
  local c = self.Character
  if c.AirTime >= COYOTE then return "jump" end
  return c.VelX ^ 2 + c.VelZ ^ 2 > 0.5 and "run" or "idle"
end

function Hero:update() tnx.animation.play(self.state.figure, self:clip(), { fade = 0.15 }) end

return Hero
