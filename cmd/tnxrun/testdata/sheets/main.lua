-- The last two are wider than any texture may be.
local sheets = {
  { "odd.png", columns = 3, rows = 3, frame = 4 },
  { "large.png", columns = 3, rows = 3, frame = 4 },
  { "strip.png", columns = 1000, rows = 1, frame = 994 },
  { "long.png", columns = 1, rows = 1, frame = 0 },
}

local function each(draw)
  for row, sheet in ipairs(sheets) do
    local x = 0
    for _, width in ipairs { 1, 2, 3, 5, 8, 12, 19, 37, 60, 350 } do
      draw(sheet, x, (row - 1) * 64, width, math.min(width, 60))
      x = x + width + 1
    end
  end
end

return {
  on_start = function()
    each(function(sheet, x, y, width, height)
      tnx.spawn("Sprite", {
        Transform = { PosX = x + width / 2, PosY = -y - height / 2 },
        Scale = { ScaleX = width, ScaleY = height },
        MeshRef = { Mesh = "quad", Texture = sheet[1], Columns = sheet.columns, Rows = sheet.rows, Frame = sheet.frame },
      })
    end)
  end,
  draw = function()
    each(function(sheet, x, y, width, height)
      tnx.hud.image(sheet[1], x, y + 256, { width = width, height = height, columns = sheet.columns, rows = sheet.rows, frame = sheet.frame })
    end)
  end,
}
