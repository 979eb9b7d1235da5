-- The rules of the game. Whatever a script keeps, such as score, is saved and rolled back for you.

---@class Game: tnx.Main
local Game = {}

local score = 0

local function drop_star()
  local edge = tnx.settings.edge
  tnx.spawn("Star", {
    Transform = { PosX = { min = -edge, max = edge }, PosY = 12 },
    Prize = { Worth = { min = 1, max = 3 } },
  })
end

function Game:on_start()
  self:every(tnx.settings.interval, drop_star)
end

-- Called by tnx.emit("caught", worth).
function Game:on_caught(worth)
  score = score + worth
end

function Game:draw()
  tnx.hud.text("Score " .. score, 24, 16, { size = 40 })
end

return Game
