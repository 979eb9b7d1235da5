local Hound = {}

function Hound:pre_physics(dt)
  self.Transform.PosY = self.Transform.PosY + (self.Chase.Target and dt or -dt)
  self.Color.R = self.Chase.Target and 1 or 0
end

return Hound
