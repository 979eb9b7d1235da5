local Dusk = {}

local function thing(mesh, x, y, z, width, height, depth, color)
  return tnx.spawn("Thing", {
    Transform = { PosX = x, PosY = y, PosZ = z }, MeshRef = { Mesh = mesh }, Color = color,
    Scale = { ScaleX = width, ScaleY = height, ScaleZ = depth },
  })
end

function Dusk:on_start()
  local eye = { Transform = { PosY = 5, PosZ = 10 }, CameraLayer = { Projection = tnx.settings.projection, Near = tnx.settings.projection == "perspective" and 0.1 or -20, Size = 14 } }
  tnx.spawn("Eye", eye):set_rotation(0.1, -0.4)
  thing("cube", 0, -0.5, 0, 200, 1, 200, { R = 0.55, G = 0.7, B = 0.45 })
  for i = 0, 11 do thing("cube", 5, 2, 3 - 5 * i, 0.8, 4, 0.8, { R = 0.9, G = 0.85, B = 0.75 }) end
  for i = 1, 5 do thing("cube", -5, 0.15 * i, 3 - 0.6 * i, 2.5, 0.3 * i, 0.6, { R = 0.8, G = 0.8, B = 0.8 }) end
  thing("sphere", 1, 1, 2, 2, 2, 2, { R = 0.9, G = 0.3, B = 0.25 })
  thing("cube", -1.5, 0.7, -2, 4, 0.1, 3, { R = 0.8, G = 0.6, B = 0.3 }):set_rotation(0.3, 0.4)
  thing("cube", -1.5, 0.5, 4.5, 1, 1, 1, { R = 0.3, G = 0.5, A = 0.5 })
  thing("cube", 22, 5, 12, 1, 10, 1) -- It is out of view, and its shadow is not.
  thing("quad", 3, 0.5, 4, 1, 1, 1, { B = 0 })
  tnx.spawn("Lamp", { Transform = { PosX = -3, PosY = 1, PosZ = 2 }, PointLight = { G = 0.6, B = 0.2, Range = 5 } })
  tnx.spawn("Lamp", { Transform = { PosX = 3.5, PosY = 1.5, PosZ = -5 }, PointLight = { R = 0.3, G = 0.5, Range = 8 } })
end

function Dusk:update()
  if tnx.tick == 5 then
    tnx.lighting.set{ sun_elevation = -20, ambient_intensity = 0.4, fog_color = "#101828", antialias = false }
  end
end

return Dusk
