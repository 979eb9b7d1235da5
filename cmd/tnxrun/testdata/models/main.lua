local looks = {
  {}, {}, { Scale = { ScaleX = -1 } },
  { Color = { A = 0.6 } }, { Color = { A = 0.6 }, Scale = { ScaleY = -1 } }, { MeshRef = { Texture = "check.png" } },
}

return {
  on_start = function()
    for i, look in ipairs(looks) do
      look.Transform = { PosX = (i - 1) % 3 * 3.4 - 3.4, PosY = i > 3 and -1.6 or 1.6 }
      tnx.spawn("Model", look):set_rotation(i == 2 and 3 or 0.3, 0.2)
    end
  end,
}
