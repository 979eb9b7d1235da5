local Game = {}

function Game:on_start() self:every(1, "report") end

function Game:report()
  print(("wind %.2f, first kite at %.2f"):format(tnx.wind(), tnx.first("Kite").Transform.PosX))
end

return Game
