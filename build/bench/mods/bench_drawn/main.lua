local Game = {}

function Game:on_start()
  tnx.spawn_many("Moving", tnx.settings.moving)
  tnx.spawn_many("Still", 100000 - tnx.settings.moving)
end

return Game
