local Floor = {}

function Floor:post_physics()
  local body = self.RigidBody
  if self.Transform.PosY < -2 then body.VelY = math.abs(body.VelY) * 0.9 end
end

return Floor
