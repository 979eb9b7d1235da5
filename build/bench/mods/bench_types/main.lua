local Game = {}

function Game:on_start()
  for i = 1, 32 do
    tnx.spawn_many("Mote" .. i, 100000 / 32, {
      Transform = { PosY = { min = 0, max = 10 } },
      Velocity = { VelX = 1, VelY = { min = 0, max = 1 }, VelZ = 2 },
    })
  end
end

return Game
