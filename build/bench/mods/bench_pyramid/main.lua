local Game = {}

function Game:pre_physics()
  if tnx.settings.restless then tnx.first("Box").JoltBody.Friction = 0.5 + tnx.tick % 2 / 1024 end
end

return Game
