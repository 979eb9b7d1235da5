local Hound = {}

function Hound:pre_physics(dt)
  self.Transform.PosY = self.Transform.PosY + (self.Chase.Target and dt or -dt)
end

return Hound
