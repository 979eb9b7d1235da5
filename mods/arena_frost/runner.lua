local horde = require("arena:horde")

local Runner = {}

local RADIUS, SECONDS = 5, 3

-- It shatters, and freezes those around it.
function Runner:die()
  super.die(self)
  horde.blast(self.Transform.PosX, self.Transform.PosZ, RADIUS, 0, SECONDS)
  tnx.sound.play("sound/crack.wav", { volume = 0.5 })
end

return Runner
