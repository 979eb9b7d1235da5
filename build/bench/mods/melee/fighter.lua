local Fighter = {}
local SIGHT, ENEMIES = tnx.settings.sight, {}
for team = 0, tnx.settings.teams - 1 do ENEMIES[team] = { where_not = { Unit = { Team = team } } } end

local ways = {
  inline = function(x, z, team) return tnx.nearest("Fighter", x, 0, z, SIGHT, { where_not = { Unit = { Team = team } } }) end,
  constant = function(x, z, team) return tnx.nearest("Fighter", x, 0, z, SIGHT, ENEMIES[team]) end,
  plain = function(x, z, _, self) return tnx.nearest("Fighter", x, 0, z, SIGHT, self) end,
}
-- The peers have a grid that is written for this game.
local nearest_enemy = tnx.nearest_fighter or ways[tnx.settings.ask]

function Fighter:pre_physics(dt)
  local p, v = self.Transform, self.Velocity
  p.PosX, p.PosZ = p.PosX + v.VelX * dt, p.PosZ + v.VelZ * dt
end

function Fighter:update()
  local p, unit = self.Transform, self.Unit
  local enemy = nearest_enemy(p.PosX, p.PosZ, unit.Team, self)
  if enemy and (tnx.tick + self.id) % 100 == 0 then unit.Team, enemy.Unit.Team = enemy.Unit.Team, unit.Team end
end

return Fighter
