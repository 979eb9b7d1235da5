local Game = {}

function Game:update()
  if tnx.settings.stateful then tnx.spawn("Ember") end
  if tnx.settings.batched then
    tnx.spawn_many("Spark", tnx.settings.count, { Velocity = { VelX = { min = 0, max = 1 } } })
    return
  end
  for i = 1, tnx.settings.count do
    tnx.spawn("Spark", { Velocity = { VelX = i } })
  end
end

return Game
