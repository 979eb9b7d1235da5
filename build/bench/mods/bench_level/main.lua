local Game = {}

function Game:on_start()
  tnx.spawn("Ground", { Collider = { Shape = tnx.settings.ground } })
  for i = 0, 399 do
    local walker = tnx.spawn("Walker", { Translation = { PosX = i % 20 - 10, PosY = 1.6, PosZ = math.floor(i / 20) - 10 } })
    if not tnx.settings.cast then walker:add("JoltBody") end
  end
end

return Game
