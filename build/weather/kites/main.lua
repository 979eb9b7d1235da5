local Game = {}

function Game:on_start() self:every(1, "report") end

function Game:report()
  print(("wind %.2f, first kite at %.2f"):format(tnx.wind(), tnx.first("Kite").Transform.PosX))
end

function Game:on_wind_turn(wind) print(wind > 0 and "the wind turns east" or "the wind turns west") end

return Game
