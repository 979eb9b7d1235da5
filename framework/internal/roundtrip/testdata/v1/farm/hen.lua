local Hen = {}

function Hen:on_spawn()
  self.state.flock = tnx.state.flock
  self:every(5 / 128, "lay", { count = 2 })
end

function Hen:pre_physics(dt)
  self.Bird.Age = self.Bird.Age + dt
  if self:random() < 0.05 then self:destroy() end
end

function Hen:lay(clutch)
  local bird = self.Bird
  bird.Eggs, bird.Broody, bird.Mood = bird.Eggs + clutch.count, true, "cross"
  self.state.flock.eggs = self.state.flock.eggs + clutch.count
  self.Notes.Seen, self.Color.G = tnx.tick, 0.25
end

function Hen:on_destroy() tnx.spawn_many("Feather", 3) end

return Hen
