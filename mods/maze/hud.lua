local board = require("board")
local hud, draw = {}, tnx.hud
local CELL, INK, GOLD, RED = 48, "#f4efdc", "#ffd34d", "#ff7a70"
local HEART, COIN, FLAG = 21, 22, 23

local function tile(frame, x, y, size, color)
  draw.image("art/tiles.png", x, y, { frame = frame, columns = 8, rows = 3, size = size, anchor = "center", color = color })
end

local function title()
  draw.rect(0, 0, 1280, 720, { color = "#08100c50" })
  draw.rect(640, 190, 620, 210, { anchor = "center", radius = 24, color = "#101a16e8" })
  draw.text("MAZE", 640, 165, { anchor = "center", size = 120, color = GOLD })
  tile(13, 405, 165, 96)
  tile(15, 875, 165, 96)
  draw.text("Build the walls. Make them take the long way.", 640, 255, { anchor = "center", color = INK })
end

-- Dots run along the way that the creeps will take.
local function route(field)
  local x, y, along = board.GATE.x, board.GATE.y, tnx.time * 1.5 % 1
  while field.cost[y][x] > 0 do
    local dx, dy = field.dx[y][x], field.dy[y][x]
    local px, py = draw.project(x + dx * along, y + dy * along, 0)
    draw.circle(px, py, 3, { color = "#fff8d0c0" })
    x, y = x + dx, y + dy
  end
end

local function health_bars()
  for creep in tnx.each("Creep") do
    local c, p = creep.Creep, creep.Transform
    if c.Health < c.FullHealth then
      local x, y = draw.project(p.PosX, p.PosY + 0.45 * tnx.data.enemies[c.Kind].size, 0)
      draw.rect(x - 15, y - 3, 30, 6, { color = "#101a16" })
      draw.rect(x - 14, y - 2, 28 * c.Health / c.FullHealth, 4, { color = RED })
    end
  end
end

-- Shows what a click would build, and returns that in words.
local function preview(aim)
  local row, x, y = tnx.data.towers[aim.kind], draw.project(aim.x, aim.y, 0)
  draw.rect(x, y, CELL, CELL, { anchor = "center", radius = 6, thickness = 2, color = aim.field and INK or RED })
  if not aim.field then return aim.refusal end
  tile(row.frame, x, y, CELL, "#ffffffb0")
  if row.range > 0 then
    draw.circle(x, y, row.range * CELL, { color = "#ffffff18" })
    draw.circle(x, y, row.range * CELL, { color = "#ffffff70", thickness = 1.5 })
  end
  local sale = aim.tower and "  Right click sells for " .. board.refund(aim.tower) .. "." or ""
  return row.label .. ", " .. row.cost .. " gold. " .. row.about .. sale
end

local function figure(frame, text, x, color)
  tile(frame, x, 38, 48)
  draw.text(text, x + 28, 38, { anchor = "left", size = 30, color = color })
end

function hud.draw(aim)
  local state = tnx.state
  if state.mode == "title" then return title() end
  if state.mode == "loading" then return end
  route(aim and aim.field or state.field)
  health_bars()
  figure(HEART, state.lives, 40, RED)
  figure(COIN, state.gold, 170, GOLD)
  figure(FLAG, "Wave " .. state.wave .. " of " .. #tnx.data.waves, 320, INK)
  local players = #tnx.players()
  if players > 1 then draw.text(players .. " builders", 1264, 38, { anchor = "right", color = INK }) end
  local advice = aim and preview(aim) or "Click to build or upgrade, drag for walls, and right click to sell. The dots show their way."
  draw.text(advice, 20, 694, { anchor = "left", size = 20, color = aim and not aim.field and RED or INK })
end

return hud
