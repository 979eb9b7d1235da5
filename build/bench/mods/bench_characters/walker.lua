return { pre_physics = function(self)
  local c = self.Character
  if c.OnWall then c.VelX = 4 * c.WallX end
end }
