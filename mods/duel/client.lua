-- One player's side of the game: the scenery, the camera, the HUD and the pointer.
local effects, field, hud = require("effects"), require("field"), require("hud")

---@class Client: tnx.Client
local Client = {}
local NEAREST, WHOLE_FIELD, MARGIN, EASE = 15, 29, 3.5, 4
local view, zoom = { x = 0, y = 0, size = WHOLE_FIELD }, 1

local function scenery(texture, x, y, z, width, height, color)
  tnx.spawn("Scenery", {
    VisualTransform = { PosX = x, PosY = y, PosZ = z }, MeshRef = { Texture = texture },
    Scale = { ScaleX = width, ScaleY = height }, Color = color,
  })
end

function Client:on_start()
  tnx.camera.set{ z = 10, projection = "orthographic", size = view.size }
  scenery("art/floor.png", 0, 0, 0, 2 * field.HALF_WIDTH + 2, 2 * field.HALF_HEIGHT + 2, { R = 0.42, G = 0.5, B = 1 })
  for _, pillar in ipairs(field.PILLARS) do
    local size = 2 * pillar.radius / 0.75 -- The rest of the image is its glow.
    scenery("art/pillar.png", pillar.x, pillar.y, 0.2, size, size, { R = 0.7, G = 0.5, B = 1 })
  end
end

-- Returns the centre and the height of a view that leans towards a ship, and keeps the others in sight,
-- since offline their players share this screen. It shows little of what is beyond the walls.
local function frame(own)
  if not own then return 0, 0, WHOLE_FIELD end
  local x, y, ships = own.Transform.PosX, own.Transform.PosY, 1
  for ship in tnx.each("Ship") do x, y, ships = x + ship.Transform.PosX, y + ship.Transform.PosY, ships + 1 end
  x, y = x / ships, y / ships
  local width, height = tnx.hud.size()
  local size = NEAREST
  for ship in tnx.each("Ship") do
    local p = ship.Transform
    size = math.max(size, 2 * (math.abs(p.PosY - y) + MARGIN), 2 * (math.abs(p.PosX - x) + MARGIN) * height / width)
  end
  size = math.min(size, WHOLE_FIELD) * zoom
  local lean = math.max(1 - zoom, 0)
  x, y = x + (own.Transform.PosX - x) * lean, y + (own.Transform.PosY - y) * lean
  local spare_x, spare_y = field.HALF_WIDTH + MARGIN - size / 2 * width / height, field.HALF_HEIGHT + MARGIN - size / 2
  return field.clamp(x, math.max(spare_x, 0)), field.clamp(y, math.max(spare_y, 0)), size
end

local function exhaust(ship)
  local p, v, heading = ship.Transform, ship.Velocity, ship.Ship.Heading
  if field.length(v.VelX, v.VelY) < 2 then return end
  tnx.spawn("Spark", {
    VisualTransform = { PosX = p.PosX - 0.6 * math.cos(heading), PosY = p.PosY - 0.6 * math.sin(heading), PosZ = 0.3 },
    Color = effects.color(ship.Owner.Pilot),
    Scale = { ScaleX = 0.7, ScaleY = 0.7 },
    Spark = { Growth = -1.5, Fade = 2.5 },
  })
end

function Client:update(dt)
  local own = tnx.state.ships[tnx.player]
  if own and own.Ship.BombWait == 0 and tnx.input.pressed("bomb") then
    local pointer = tnx.input.pointer()
    local x, y = tnx.camera.to_world(pointer.x, pointer.y)
    tnx.send("bomb", x, y)
  end

  zoom = math.max(0.4, math.min(zoom * 0.9 ^ tnx.input.wheel(), 1.2))
  local x, y, size = frame(own)
  local ease = math.min(EASE * dt, 1)
  view.x, view.y, view.size = view.x + (x - view.x) * ease, view.y + (y - view.y) * ease, view.size + (size - view.size) * ease
  tnx.camera.set(view)
  for ship in tnx.each("Ship") do exhaust(ship) end

  -- A win that is only predicted may yet be rolled back.
  local winner = tnx.state.winner and tnx.state.won_at <= tnx.confirmed and tnx.state.winner
  if winner and not self.winner then tnx.sound.play("sound/win.wav", { volume = 0.6 }) end
  self.winner = winner
end

function Client:draw() hud.draw(self.winner) end

return Client
