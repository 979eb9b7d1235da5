local work = require("work")
local Game, tick, total = {}, nil, 0

function Game:on_start() tick = work(tnx.settings.case, tnx.paths) end

function Game:update()
  total = total + tick()
  if tnx.tick == tnx.settings.ticks then assert(total == tnx.settings.total, "the peer found other paths") end
end

return Game
