local horde = require("arena:horde")

local Frost = {}

function Frost:muster()
  for _ = tnx.count("Golem") + 1, tnx.settings.golems do tnx.spawn("Golem", horde.place()) end
end

Frost["on_arena:battle"] = function(self)
  self:muster()
  self:every(10, "muster")
end

return Frost
