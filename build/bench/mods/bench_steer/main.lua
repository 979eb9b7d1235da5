local Game = {}

function Game:on_start()
  local across = { min = -60, max = 60 }
  tnx.spawn_many("Boid", tnx.settings.count, {
    Transform = { PosX = across, PosZ = across },
    Mind = { Stamina = { min = 0, max = 5 } },
  })
end

function Game:pre_physics()
  self.x, self.z = 30 * math.cos(tnx.time), 30 * math.sin(tnx.time)
end

return Game
