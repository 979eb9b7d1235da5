local sound = require("sound")

---@class Creep
local Creep = {}

-- It walks from centre to centre, and so never cuts into a wall.
function Creep:update(dt)
  local c, p = self.Creep, self.Transform
  local step = tnx.data.enemies[c.Kind].speed * dt
  if self:has("Slow") then step = step * self.Slow.Factor end
  local dx, dy = c.ToX - p.PosX, c.ToY - p.PosY
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > step then
    p.PosX, p.PosY = p.PosX + dx / distance * step, p.PosY + dy / distance * step
  else
    self:defer("arrive")
  end
end

function Creep:arrive()
  local c, field = self.Creep, tnx.state.field
  local x, y = c.ToX, c.ToY
  self.Transform.PosX, self.Transform.PosY = x, y
  if field.cost[y][x] == 0 then
    tnx.particles.burst("breach", self)
    tnx.emit("breach", tnx.data.enemies[c.Kind].harm)
    return self:destroy()
  end
  local dx = field.dx[y][x]
  c.ToX, c.ToY = x + dx, y + field.dy[y][x]
  if dx ~= 0 then self.Scale.ScaleX = dx * tnx.data.enemies[c.Kind].size end
end

-- How far it still has to go.
function Creep:remaining()
  local c, p = self.Creep, self.Transform
  return tnx.state.field.cost[c.ToY][c.ToX] + math.abs(c.ToX - p.PosX) + math.abs(c.ToY - p.PosY)
end

function Creep:hurt(damage)
  local c = self.Creep
  c.Health = c.Health - damage
  if c.Health > 0 then return end
  tnx.state.gold = tnx.state.gold + tnx.data.enemies[c.Kind].bounty
  tnx.particles.burst("coins", self)
  sound("sound/coin.wav", 0.3)
  self:destroy()
end

-- A weaker tower does not replace a stronger one's effect.
function Creep:hit(tower)
  if tower.slow and not (self:has("Slow") and self.Slow.Factor < tower.slow - 0.01) then
    self:add("Slow", { Factor = tower.slow })
    self.Animation.Speed, self.Color.R, self.Color.G = tower.slow, 0.45, 0.8
  end
  if tower.burn and not (self:has("Burn") and self.Burn.Damage > tower.burn) then
    self:add("Burn", { Damage = tower.burn })
    if not self:has("Emitter") then self:add("Emitter") end
  end
  self:hurt(tower.damage)
end

return Creep
