local Game = { jumps = 0 }

local function thing(mesh, x, y, z, color, scale)
  return tnx.spawn("Thing", { Transform = { PosX = x, PosY = y, PosZ = z }, MeshRef = mesh, Color = color or {}, Scale = scale or {} })
end

function Game:on_start()
  local eye = tnx.spawn("Eye", { Transform = { PosY = 2, PosZ = 5 }, CameraLayer = { Projection = tnx.settings.projection, Size = 6 } })
  eye:set_rotation(0, -0.35)
  self.cube = thing({}, 0, 0, 0, { G = 0.2, B = 0.2 }, { ScaleX = 1.5, ScaleY = 1.5, ScaleZ = 1.5 })
  self.cube:set_rotation(0.6, 0.3)
  thing({}, 0, -1, 0, { R = 0.4, G = 0.5, B = 0.4 }, { ScaleX = 9, ScaleY = 0.2, ScaleZ = 30 })
  thing({ Mesh = "sphere" }, 0.9, 0.3, 0, { R = 0.2, G = 0.5 }, { ScaleX = 1.6 })
  thing({ Mesh = "sphere" }, -0.8, 0.2, 1.5, { R = 0, A = 0.5 })
  thing({ Mesh = "quad" }, -1.2, 0.5, 0.9, { B = 0, A = 0.5 })
  thing({ Texture = "sheet.png" }, -3, 0, 0):set_rotation(0.2)
  thing({ Mesh = "wedge.obj", Texture = "sheet.png" }, 3, 0, 0, nil, { ScaleY = 2, ScaleX = 1.5 }):set_rotation(-0.4)
  for frame = 0, 3 do
    thing({ Mesh = "quad", Texture = "sheet.png", Columns = 2, Rows = 2, Frame = frame }, frame * 1.2 - 1.8, 1.7, -1, nil, { ScaleX = frame == 3 and -1 or 1 })
  end
  thing({ Mesh = "" }, 0, 1, 3)
  thing({}, 0, 1, 3):destroy()
end

function Game:update(dt)
  local place = self.cube.Transform
  place.PosX = place.PosX + tnx.input.axis("steer") * dt
  if tnx.input.pressed("jump") then
    self.jumps = self.jumps + 1
    print("jump " .. self.jumps)
  end
  if tnx.input.pressed("poke") then
    local p = tnx.input.pointer()
    print(("poke %.0f %.0f, falling %.2f"):format(p.x, p.y, p.dir.y))
  end
  if tnx.input.pressed("quit") then tnx.quit() end
  if tnx.tick == 1 then print("running") end
end

function Game:draw()
  local width, height = tnx.hud.size()
  local label, style = "Jumps: " .. self.jumps .. "\nÉté Привет Ωμέγα", { size = 18, color = "#ffe080" }
  local across, down = tnx.hud.measure(label, style)
  tnx.hud.rect(6, 6, across + 8, down + 8, { color = { 0, 0, 0, 0.5 } })
  tnx.hud.text(label, 10, 10, style)
  tnx.hud.image("sheet.png", width - 10, height - 10, { anchor = "bottom_right", size = 48, frame = 1, columns = 2, rows = 2 })
  local x, y = tnx.hud.project(self.cube.Transform.PosX, 0, 0)
  tnx.hud.text("+", x, y, { anchor = "center" })
end

return Game
