local function block(x, half_x, half_y)
  local half_z = tnx.settings.count
  tnx.spawn("Block", { Transform = { PosX = x, PosZ = half_z }, JoltBody = { ShapeHalfExtentX = half_x, ShapeHalfExtentY = half_y, ShapeHalfExtentZ = half_z + 1 } })
end

return { on_start = function()
  block(0, 10, 0.5)
  block(0, 2, 0.7)
  block(-10, 1, 5)
  block(10, 1, 5)
  for i = 1, tnx.settings.count do
    tnx.spawn("Walker", { Transform = { PosX = { min = -8, max = 8 }, PosY = 1.6, PosZ = 2 * i }, Character = { VelX = 4 } })
  end
end }
