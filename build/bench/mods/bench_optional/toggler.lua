local Toggler = {}

function Toggler:update()
  if self:has("Frozen") then
    self:remove("Frozen")
  else
    self:add("Frozen", { Left = 5 })
  end
end

return Toggler
