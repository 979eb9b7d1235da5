-- The rules of a match. This runs alike on every peer, and never knows whose screen it is on.
local effects, pilots = require("effects"), require("pilots")

---@class Game: tnx.Main
local Game = {}
local RESPAWN_SECONDS, REMATCH_SECONDS = 2, 5

function Game:on_start()
  -- By pilot. Each who is in the match has a score, and a ship unless it is down.
  self.scores, self.ships = {}, {}
end

function Game:launch(pilot)
  if not self.scores[pilot] or self.ships[pilot] then return end
  local home = pilots[pilot]
  self.ships[pilot] = tnx.spawn("Ship", {
    Transform = { PosX = home.x, PosY = home.y },
    Ship = { Heading = math.atan2(-home.y, -home.x) },
    Owner = { Pilot = pilot },
    Color = effects.color(pilot),
  })
end

function Game:enter(pilot)
  self.scores[pilot] = 0
  self:launch(pilot)
end

function Game:withdraw(pilot)
  if self.ships[pilot] then self.ships[pilot]:destroy() end
  self.scores[pilot], self.ships[pilot] = nil, nil
end

function Game:rematch()
  tnx.cancel(self.rematch_timer)
  self.winner, self.won_at, self.rematch_timer = nil, nil, nil
  for pilot = pilots.DRONE, pilots.LAST do
    if self.scores[pilot] then
      self:withdraw(pilot)
      self:enter(pilot)
    end
  end
end

-- The drone flies while just one player does. Practice does not count towards a real match.
function Game:review_drone()
  local players = 0
  for pilot = 1, pilots.LAST do players = players + (self.scores[pilot] and 1 or 0) end
  local wanted, flying = players == 1, self.scores[pilots.DRONE] ~= nil
  if wanted == flying then return end
  if wanted then self:enter(pilots.DRONE) else self:withdraw(pilots.DRONE) end
  self:rematch()
end

function Game:on_join(player)
  if player > pilots.LAST then return end
  self:enter(player)
  self:review_drone()
end

function Game:on_leave(player)
  self:withdraw(player)
  self:review_drone()
end

-- Only the player can be trusted: the rest may come from a changed client.
function Game:on_command(player, name, x, y)
  local ship = self.ships[player]
  if ship and name == "bomb" and type(x) == "number" and type(y) == "number" then ship:bomb(x, y) end
end

function Game:on_downed(pilot, by)
  self.ships[pilot] = nil
  self:after(RESPAWN_SECONDS, "launch", pilot)
  if not self.scores[by] then return end
  self.scores[by] = math.max(self.scores[by] + (by == pilot and -1 or 1), 0)
  if self.scores[by] >= tnx.settings.goal then
    self.winner, self.won_at, self.rematch_timer = by, tnx.tick, self:after(REMATCH_SECONDS, "rematch")
  end
end

return Game
