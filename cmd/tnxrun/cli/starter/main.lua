-- The rules of the game. Here self reads and writes tnx.state, which is saved and rolled back for you.

---@class Game: tnx.Main
local Game = {}

function Game:on_start()
  self.score = 0
  self:every(tnx.settings.interval, "drop_star")
end

function Game:drop_star()
  local edge = tnx.settings.edge
  tnx.spawn("Star", {
    Transform = { PosX = { min = -edge, max = edge }, PosY = 12 },
    Prize = { Worth = { min = 1, max = 3 } },
  })
end

-- Called by tnx.emit("caught", worth).
function Game:on_caught(worth)
  self.score = self.score + worth
end

function Game:draw()
  tnx.hud.text("Score " .. self.score, 24, 16, { size = 40 })
end

return Game
