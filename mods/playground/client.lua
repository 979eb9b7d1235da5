-- One player's side of the game: the camera and the HUD.
local island = require("island")

---@class Client: tnx.Client
local Client = {}
local PITCH, ON_FOOT, DRIVING, EASE = -0.24, 7, 9, 10
local height, distance = nil, ON_FOOT

function Client:on_start() tnx.camera.set{ x = 0, y = 9, z = 20, pitch = -0.35, fov = 52 } end

function Client:update(dt)
  local hero = tnx.state.heroes[tnx.player]
  if not hero then return end
  local p, yaw, ease = hero.Transform, hero.Player.View, math.min(EASE * dt, 1)
  height = height and height + (p.PosY - height) * ease or p.PosY
  local eye = { x = p.PosX, y = height + 1, z = p.PosZ }
  local back = { x = math.sin(yaw) * math.cos(PITCH), y = -math.sin(PITCH), z = math.cos(yaw) * math.cos(PITCH) }

  -- The camera jumps in front of a wall, and eases back out.
  local wanted = hero.Player.Buggy and DRIVING or ON_FOOT
  local wall = tnx.physics.cast{ origin = eye, radius = 0.25, dir = back, distance = wanted, mask = 4 }
  local room = wall and wall.distance or wanted
  distance = math.min(distance + (room - distance) * ease / 3, room)
  tnx.camera.set{ x = eye.x + back.x * distance, y = eye.y + back.y * distance, z = eye.z + back.z * distance, yaw = yaw, pitch = PITCH }
end

local function label(text, y, size)
  local x, style = tnx.hud.size() / 2, { anchor = "center", size = size }
  tnx.hud.rect(x, y, tnx.hud.measure(text, style) + 2 * size, 1.7 * size, { anchor = "center", color = "#1c2a4080", radius = 0.85 * size })
  tnx.hud.text(text, x, y, style)
end

function Client:draw()
  local _, bottom = tnx.hud.size()
  local left, hero = tnx.count("Gem"), tnx.state.heroes[tnx.player]
  label(left == 0 and "You found them all!" or ("Gems %d of %d"):format(#island.GEMS - left, #island.GEMS), 36, 22)
  if not hero then return end
  if hero.Player.Buggy then
    label("W and S: drive     A and D: steer     E: get out", bottom - 32, 18)
  elseif hero:free_buggy() then
    label("E: drive", bottom - 32, 18)
  else
    label("W, A, S and D: run     Space: jump     Left and right: look", bottom - 32, 18)
  end
end

return Client
