local Game = {}

function Game:on_start()
  local r = tnx.settings.radius
  local across = { min = -r, max = r }
  tnx.spawn_many("Cube", tnx.settings.count, {
    Transform = { PosX = across, PosY = { min = 0, max = r / 2 }, PosZ = across },
    Velocity = { VelY = { min = 0, max = 10 } },
  })
end

return Game
