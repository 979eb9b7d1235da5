local horde = require("horde")

local Shot = {}

local RADIUS, SPLASH = 0.5, 2.2

function Shot:on_spawn()
  self:after(1.2, "destroy")
end

function Shot:post_physics()
  local p = self.Transform
  for _, enemy in ipairs(tnx.near("Enemy", p.PosX, 0, p.PosZ, SPLASH)) do
    local dx, dz = enemy.Transform.PosX - p.PosX, enemy.Transform.PosZ - p.PosZ
    if math.sqrt(dx * dx + dz * dz) < RADIUS + enemy.Separation.Radius then
      horde.blast(p.PosX, p.PosZ, SPLASH, 1)
      tnx.sound.play("sound/burst.wav", { volume = 0.25, pitch = 1.5 })
      return self:destroy()
    end
  end
end

return Shot
