local Game = {}

function Game:on_start()
  local count, speed = tnx.settings.count, tnx.settings.speed
  local side, any = math.ceil(count ^ (1 / 3) - 1e-6), { min = -speed, max = speed }
  local half = count ^ (1 / 3)
  local function place(i) return ((math.floor(i) % side + 0.5) * 2 / side - 1) * half end
  for i = 0, count - 1 do
    tnx.spawn("Sphere", {
      Transform = { PosX = place(i), PosY = place(i / side), PosZ = place(i / side / side) },
      RigidBody = { VelX = any, VelY = any, VelZ = any },
    })
  end
  for _, axis in ipairs { "X", "Y", "Z" } do
    for sign = -1, 1, 2 do
      local size = { ShapeHalfExtentX = half + 1, ShapeHalfExtentY = half + 1, ShapeHalfExtentZ = half + 1 }
      size["ShapeHalfExtent" .. axis] = 0.5
      tnx.spawn("Wall", { Transform = { ["Pos" .. axis] = sign * (half + 0.5) }, JoltBody = size })
    end
  end
  tnx.spawn_many("Other", tnx.settings.others)
end

return Game
