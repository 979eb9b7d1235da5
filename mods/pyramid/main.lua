local Game = {}

local SPACING, SPEED = 1.05, 45

function Game:on_start()
  local layers = tnx.settings.layers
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

function Game:update()
  if tnx.input.pressed("fire") then self:shoot() end
end

return Game
