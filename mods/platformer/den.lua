-- The end of a level.

---@class Den
local Den = {}

function Den:on_contact(fox) fox:cheer() end

return Den
