local Feather = {}

function Feather:update()
  self.state.ticks = (self.state.ticks or 0) + 1
  self.Drift.Fall = self.Drift.Fall + math.random()
  if self.state.ticks > 9 then self:destroy() end
end

return Feather
