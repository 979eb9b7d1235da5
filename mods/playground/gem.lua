---@class Gem
local Gem = {}

function Gem:update() self:set_rotation(2 * tnx.time) end

function Gem:on_contact(other)
  if other:is("Hero") or other:is("Buggy") then
    self:destroy()
    tnx.emit("gem_found")
  end
end

return Gem
