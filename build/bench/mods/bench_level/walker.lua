local Walker = {}

function Walker:pre_physics(dt)
  local at, velocity = self.Translation, self.Velocity
  velocity.VelX, velocity.VelZ = 3 * math.cos(2 * tnx.time), 3 * math.sin(2 * tnx.time)
  if tnx.settings.cast then
    at.PosX, at.PosZ = at.PosX + velocity.VelX * dt, at.PosZ + velocity.VelZ * dt
    local y = at.PosY + 0.3
    at.PosY = y - tnx.physics.cast{ origin = { at.PosX, y, at.PosZ }, radius = 0.4, height = 1.8, dir = { y = -1 }, distance = 5 }.distance
  end
end

return Walker
