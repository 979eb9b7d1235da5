local Writer = {}

function Writer:update()
  self.Health.HP = tnx.tick
end

return Writer
