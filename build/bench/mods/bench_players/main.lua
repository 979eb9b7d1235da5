local Game, runners = {}, {}

function Game:on_start()
  for player = 1, 4 do runners[player] = tnx.spawn("Runner") end
end

function Game:update(dt)
  for player, runner in ipairs(runners) do
    if tnx.input.down("run", player) then runner.Transform.PosX = runner.Transform.PosX + dt end
  end
end

return Game
