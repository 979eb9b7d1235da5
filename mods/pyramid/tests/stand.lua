local SECOND = 128

local function height()
  local top = 0
  for box in tnx.each("Box") do top = math.max(top, box.Transform.PosY + 0.5) end
  return top
end

return {
  stands_for_thirty_seconds = function(t)
    t.step(30 * SECOND)
    assert(tnx.count("Box") == 385)
    assert(math.abs(height() - 10) < 0.05, height())
    for box in tnx.each("Box") do assert(box.RigidBody.VelY == 0) end
  end,

  collapses_when_shot = function(t)
    t.step(SECOND)
    t.press("fire")
    t.step(4 * SECOND)
    assert(height() < 7, height())
  end,
}
