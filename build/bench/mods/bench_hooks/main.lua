local Game = {}

function Game:on_start()
  self.speeds = {}
  for lane = 1, 16 do self.speeds[lane] = 1 + lane / 10 end
  for i = 1, tnx.settings.count do
    tnx.spawn(tnx.settings.type, {
      Velocity = { VelX = math.random(), VelZ = math.random() },
      Runner = { Number = i },
    })
  end
end

return Game
