local Game, scenes, floor = {}, {}, nil

local function fixed(x, y, z, halfX, halfY, halfZ)
  return tnx.spawn("Fixed", {
    Transform = { PosX = x, PosY = y, PosZ = z },
    JoltBody = { ShapeHalfExtentX = halfX, ShapeHalfExtentY = halfY, ShapeHalfExtentZ = halfZ },
  })
end

local function body(shape, x, y, z)
  tnx.spawn("Body", { Transform = { PosX = x, PosY = y, PosZ = z }, JoltBody = { Shape = shape } })
end

local function pyramid(rows, x, z)
  for row = 0, rows - 1 do
    for i = 0, rows - 1 - row do body("box", x + (i + row / 2) * 1.05, row + 0.5, z) end
  end
end

function scenes.pyramid() pyramid(20, -10, 0) end

function scenes.spheres()
  for side = -21, 21, 42 do
    fixed(side, 20, 0, 1, 20, 22)
    fixed(0, 20, side, 22, 20, 1)
  end
  for i = 0, 9999 do
    local x, z, y = i % 25, math.floor(i / 25) % 25, math.floor(i / 625)
    body("sphere", (x - 12) * 1.5 + math.random() / 4, 1 + y * 1.5, (z - 12) * 1.5 + math.random() / 4)
  end
end

function scenes.piles()
  for i = 0, 999 do pyramid(4, i % 25 * 7 - 90, math.floor(i / 25) * 3 - 60) end
end

function Game:on_start()
  floor = fixed(0, -0.5, 0, 100, 0.5, 100)
  scenes[tnx.settings.scene]()
end

-- Nothing sleeps on a floor that keeps changing.
function Game:pre_physics() floor.JoltBody.GravityScale = tnx.tick % 2 end

return Game
