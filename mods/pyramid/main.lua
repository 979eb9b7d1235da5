local Game = {}

local SPACING, SPEED = 1.05, 45

function Game:on_start()
  tnx.load_scene("yard")
end

function Game:on_scene()
  local layers = tnx.settings.layers
  tnx.spawn("Floor")
  tnx.spawn("Lawn")
  tnx.spawn("Camera", { Transform = { PosX = layers * 1.5, PosY = layers * 0.9, PosZ = layers * 2.2 } }):set_rotation(0.6, -0.17)
  for layer = 0, layers - 1 do
    local side, shade = layers - layer, layer / layers
    local edge = (side - 1) / 2 * SPACING
    for i = 0, side * side - 1 do
      tnx.spawn("Box", {
        Transform = { PosX = i % side * SPACING - edge, PosY = layer + 0.5, PosZ = math.floor(i / side) * SPACING - edge },
        Color = { R = { min = 0.85, max = 1 }, G = 0.4 + shade * 0.5, B = 0.2 + shade * 0.3 },
      })
    end
  end
  if tnx.settings.shoot_at > 0 then self:after(tnx.settings.shoot_at, "shoot") end
end

function Game:shoot()
  tnx.spawn("Ball", { Transform = { PosY = 3, PosZ = tnx.settings.layers + 10 }, RigidBody = { VelZ = -SPEED } })
end

function Game:throw(pointer)
  local from, dir = pointer.origin, pointer.dir
  tnx.spawn("Ball", {
    Transform = { PosX = from.x + dir.x * 6, PosY = from.y + dir.y * 6, PosZ = from.z + dir.z * 6 },
    RigidBody = { VelX = dir.x * SPEED, VelY = dir.y * SPEED, VelZ = dir.z * SPEED },
  })
end

function Game:update()
  if tnx.input.pressed("fire") then self:shoot() end
  if tnx.input.pressed("aimed") then self:throw(tnx.input.pointer()) end
  if tnx.input.pressed("rebuild") then tnx.load_scene("yard") end
end

function Game:draw()
  tnx.hud.text("Click or Space to shoot, R to rebuild, F1 to inspect", 24, 18, { color = "#14304a" })
end

return Game
