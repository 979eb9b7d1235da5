---@class Shot
local Shot = {}
local SPEED = 11

function Shot:update(dt)
  local p, target = self.Transform, self.Shot.Target
  if not target or not target:alive() then return self:destroy() end
  local at = target.Transform
  local dx, dy = at.PosX - p.PosX, at.PosY - p.PosY
  local share = SPEED * dt / math.max(math.sqrt(dx * dx + dy * dy), SPEED * dt)
  p.PosX, p.PosY = p.PosX + dx * share, p.PosY + dy * share
  self:set_rotation(0, 0, math.atan2(dy, dx))
  if share < 1 then return end

  local tower = tnx.data.towers[self.Shot.Tower]
  local hit = tower.splash > 0 and tnx.near("Creep", at.PosX, at.PosY, at.PosZ, tower.splash) or { target }
  for _, creep in ipairs(hit) do creep:hit(tower) end
  tnx.particles.burst(tower.shot, self)
  self:destroy()
end

return Shot
