local horde = require("horde")

local Shot = {}

local FUSE, SPLASH = 1, 2.2

function Shot:on_spawn()
  self:after(1.2, "destroy")
end

function Shot:post_physics()
  local p = self.Transform
  if tnx.nearest("Enemy", p.PosX, 0, p.PosZ, FUSE) then
    horde.blast(p.PosX, p.PosZ, SPLASH, 1)
    tnx.sound.play("sound/burst.wav", { volume = 0.25, pitch = 1.5 })
    self:destroy()
  end
end

return Shot
