local Game = {}

function Game:on_start()
  for i = 1, 10000 do
    tnx.spawn("Fighter", {
      Transform = { PosX = math.random() * 200, PosZ = math.random() * 200 },
      Velocity = { VelX = math.random() - 0.5, VelZ = math.random() - 0.5 },
      Unit = { Team = i <= tnx.settings.enemies and 1 + i % (tnx.settings.teams - 1) or 0 },
    })
  end
end

return Game
