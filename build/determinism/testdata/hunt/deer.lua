local Deer = {}

function Deer:on_spawn()
  self.Tally.Marks = self.id % 7
  self.Prey.Title = "deer " .. math.random(1000)
  self.state.born = tnx.tick
end

function Deer:update(dt)
  local t = self.Transform
  t.PosX = t.PosX + self.Breed.Speed * dt * (self.Prey.Mood == "hurt" and -2 or 1) + self.Tally.Marks / 4096
  if t.PosX > 10 then self:destroy() end
  if self:random() < 0.002 then self:defer("breed") end
end

function Deer:breed() tnx.spawn("Deer", { Transform = { PosX = self.Transform.PosX - 3 } }) end

function Deer:hit()
  local prey = self.Prey
  prey.Health, prey.Mood = prey.Health - 1, "hurt"
  tnx.cancel(self.state.healing)
  self.state.healing = self:after(0.1, "heal", { amount = 1 })
  tnx.spawn("Spark").Scale.ScaleX = 2
  if prey.Health <= 0 then self:destroy() end
end

function Deer:heal(dose) self.Prey.Health, self.Prey.Mood = self.Prey.Health + dose.amount, "calm" end
function Deer:on_destroy() tnx.emit("lost", tnx.tick - self.state.born) end

return Deer
