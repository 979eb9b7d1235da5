-- The grid and its rules. A cell's centre is at its x and y in the world, so row 1 is at the bottom.
-- tnx.state.cells[y][x] is false, "rock" or a tower, and tnx.state.field leads from each cell to the keep.
local ROWS = tnx.data.map.rows
local board = { WIDTH = #ROWS[1], HEIGHT = #ROWS }

local function letter(x, y) return ROWS[board.HEIGHT + 1 - y]:sub(x, x) end

for y = 1, board.HEIGHT do
  for x = 1, board.WIDTH do
    if letter(x, y) == "G" then board.GATE = { x = x, y = y } end
    if letter(x, y) == "K" then board.KEEP = { x = x, y = y } end
  end
end

local function flow(blocked) return tnx.paths.flow(tnx.state.cells, board.KEEP, { diagonal = true, blocked = blocked }) end

local function scenery(type, x, y, z, frame)
  tnx.spawn(type, { VisualTransform = { PosX = x, PosY = y, PosZ = z }, MeshRef = { Frame = frame } })
end

function board.reset()
  local cells = {}
  for y = 1, board.HEIGHT do
    cells[y] = {}
    for x = 1, board.WIDTH do
      cells[y][x] = letter(x, y) == "#" and "rock"
      scenery("Tile", x, y, 0, (x + y) % 2 + (math.random(6) == 1 and 2 or 0))
      if cells[y][x] then scenery("Tile", x, y, 0.1, 4) end
    end
  end
  scenery("Gate", board.GATE.x, board.GATE.y, 0.3)
  scenery("Keep", board.KEEP.x, board.KEEP.y, 0.3)
  tnx.state.cells = cells
  tnx.state.field = flow()
end

-- Whether x and y, which may be anything that a peer has sent, are a cell.
function board.has(x, y)
  local row = tnx.state.cells[y]
  return row ~= nil and row[x] ~= nil
end

function board.tower(x, y)
  local cell = tnx.state.cells[y][x]
  return cell ~= "rock" and cell or nil
end

-- Returns the flow field that a wall on an open cell would give, or nil and why there cannot be one.
local function try_wall(x, y)
  if letter(x, y) ~= "." then return nil, "Nothing can be built there" end
  local field = flow{ x = x, y = y }
  if field.cost[board.GATE.y][board.GATE.x] == math.huge then return nil, "That would close the way" end
  for creep in tnx.each("Creep") do
    if field.cost[creep.Creep.ToY][creep.Creep.ToX] == math.huge then return nil, "A creep is in the way" end
  end
  return field
end

-- Returns the flow field that building would give, or nil and why it is not allowed. It changes nothing, so
-- the client script shows with it what a click would do. A tower can replace a wall, or the tower that it upgrades.
function board.try(kind, x, y)
  local row, old = tnx.data.towers[kind], board.tower(x, y)
  if old then
    local was = tnx.data.towers[old.Tower.Kind]
    if was.upgrade ~= kind and not (was.range == 0 and row.range > 0 and row.shop) then return nil, was.label .. ": right click to sell" end
  elseif not row.shop then
    return nil, "That is an upgrade"
  end
  if row.cost > tnx.state.gold then return nil, row.label .. " needs " .. row.cost .. " gold" end
  if old then return tnx.state.field end
  return try_wall(x, y)
end

function board.build(kind, x, y)
  local field = board.try(kind, x, y)
  if not field then return false end
  local state, row, old = tnx.state, tnx.data.towers[kind], board.tower(x, y)
  state.cells[y][x] = tnx.spawn("Tower", {
    Transform = { PosX = x, PosY = y, PosZ = 0.2 }, MeshRef = { Frame = row.frame },
    Tower = { Kind = kind, Paid = row.cost + (old and old.Tower.Paid or 0) },
  })
  if old then old:destroy() end
  state.gold, state.field = state.gold - row.cost, field
  return true
end

-- Everything comes back before the first wave, and half of it later.
function board.refund(tower) return tnx.state.wave == 0 and tower.Tower.Paid or math.floor(tower.Tower.Paid / 2) end

function board.sell(x, y)
  local state, tower = tnx.state, board.tower(x, y)
  if not tower then return false end
  state.gold, state.cells[y][x] = state.gold + board.refund(tower), false
  state.field = flow()
  tower:destroy()
  return true
end

return board
