local Ember = {}

function Ember:on_spawn()
  self.state.trail = { tnx.tick }
  self:after(math.random() / 4, "destroy")
  self:every(1000, "destroy")
end

function Ember:update() table.insert(self.state.trail, tnx.tick) end

return Ember
