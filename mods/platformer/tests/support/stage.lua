-- Starts a level, and returns its fox, standing still at a place if one is given.
return function(t, level, x, y)
  t.step()
  t.click("Play")
  tnx.load_scene(level)
  t.step()
  local fox = tnx.first("Fox")
  if x then tnx.teleport(fox, x, y) end
  t.step(2)
  return fox
end
