local pilots = require("pilots")
local hud = {}
local PANEL, DIM, GREY = "#070912c0", "#ffffff30", "#aab2d5"

local function pips(x, y, width, height, full, count, color)
  local step = width / count
  for i = 1, count do tnx.hud.rect(x + (i - 1) * step, y, step - 2, height, { color = i <= full and color or DIM }) end
end

local function scores(width)
  local CARD, GAP, flying = 170, 12, {}
  for pilot = pilots.DRONE, pilots.LAST do
    if tnx.state.scores[pilot] then table.insert(flying, pilot) end
  end
  for i, pilot in ipairs(flying) do
    local x, color = (width + GAP) / 2 + (i - 1 - #flying / 2) * (CARD + GAP), pilots[pilot].color
    tnx.hud.rect(x, 12, CARD, 44, { color = PANEL })
    tnx.hud.rect(x, 54, CARD, 2, { color = color })
    tnx.hud.text(pilots[pilot].name .. (pilot == tnx.player and " (you)" or ""), x + 12, 33, { anchor = "left", size = 20, color = color })
    tnx.hud.text(tnx.state.scores[pilot], x + CARD - 12, 33, { anchor = "right", size = 28 })
  end
end

local function gauges(ship)
  local x, y = tnx.hud.project(ship.Transform.PosX, ship.Transform.PosY + 1.2, 0)
  pips(x - 24, y - 8, 50, 5, ship.Ship.Health, ship.HEALTH, pilots[ship.Owner.Pilot].color)
  tnx.hud.rect(x - 24, y - 1, 48 * (1 - ship.Ship.BombWait / ship.BOMB_SECONDS), 2, { color = ship.Ship.BombWait > 0 and DIM or "#fff" })
end

local function advice()
  if not tnx.player then return "Watching" end
  if tnx.player > pilots.LAST then return "Watching: only seats 1 to 4 have ships" end
  local goal = tnx.state.scores[pilots.DRONE] and "Practice, until a rival joins" or "First to " .. tnx.settings.goal
  return goal .. "   ·   WASD flies   ·   Space fires   ·   A click bombs   ·   The wheel zooms"
end

function hud.draw(winner)
  local width, height = tnx.hud.size()
  for ship in tnx.each("Ship") do gauges(ship) end
  scores(width)
  tnx.hud.rect(0, height - 34, width, 34, { color = PANEL })
  tnx.hud.text(advice(), width / 2, height - 17, { anchor = "center", size = 17, color = GREY })
  if winner then
    tnx.hud.rect(0, height / 2 - 60, width, 120, { color = PANEL })
    local text = winner == tnx.player and "You win" or pilots[winner].name .. " wins"
    tnx.hud.text(text, width / 2, height / 2, { anchor = "center", size = 64, color = pilots[winner].color })
  end
end

return hud
