local Game = {}

function Game:on_start()
  tnx.spawn("Ground", { Collider = { Shape = tnx.settings.ground } })
  for i = 0, 399 do
    tnx.spawn(tnx.settings.cast and "Caster" or "Walker", { Translation = { PosX = i % 20 - 10, PosY = 1.6, PosZ = math.floor(i / 20) - 10 } })
  end
end

return Game
