local Cube = {}

local GRAVITY, BOUNCE = 9.81, 0.8
local PULL, SWIRL, DRAG = 0.3, 0.125, 0.25
local JET_RADIUS, JET_SPEED = 12, 32

-- This touches only its own entity, so it is compiled to AVX2.
function Cube:pre_physics(dt)
  local p, v = self.Transform, self.Velocity
  local keep = 1 - DRAG * dt

  -- Spiral in towards the jet at the centre.
  v.VelX = v.VelX * keep - (p.PosX * PULL + p.PosZ * SWIRL) * dt
  v.VelZ = v.VelZ * keep - (p.PosZ * PULL - p.PosX * SWIRL) * dt
  v.VelY = v.VelY - GRAVITY * dt

  p.PosX = p.PosX + v.VelX * dt
  p.PosY = p.PosY + v.VelY * dt
  p.PosZ = p.PosZ + v.VelZ * dt

  if p.PosY < 0 then
    p.PosY = -p.PosY
    if p.PosX ^ 2 + p.PosZ ^ 2 < JET_RADIUS ^ 2 then
      v.VelY = JET_SPEED * (0.5 + self:random() / 2)
    else
      v.VelY = -v.VelY * BOUNCE
    end
  end
end

return Cube
