local Game = {}

function Game:on_start() tnx.spawn_many(tnx.settings.type, 1000) end

return Game
