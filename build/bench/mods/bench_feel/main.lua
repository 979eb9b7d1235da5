local Game = {}

function Game:on_start()
  local type = tnx.settings.type
  tnx.spawn_many(type, type == "Fountain" and 1 or 50000)
end

return Game
