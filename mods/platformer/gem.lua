---@class Gem
local Gem = {}

function Gem:on_contact()
  tnx.emit("gem", self)
  self:destroy()
end

return Gem
