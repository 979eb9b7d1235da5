-- The searches of tnx.paths, written for LuaJIT: flat arrays that are stamped and never cleared, whole-number
-- costs, a binary heap that prefers the deeper of equal nodes, and a plain queue where all steps cost the same.
-- The arguments are work.lua, the case and the number of ticks.
local ffi, new_table = require("ffi"), require("table.new")
local abs, max, min, huge = math.abs, math.max, math.min, math.huge

local CELLS, STRIDE = 1030 * 1030, 1030
local nodes = ffi.new("struct { double g; int32_t stamp; int8_t step; bool closed; }[?]", CELLS)
local heap = ffi.new("struct { double key; int32_t x, y; }[?]", CELLS)
local DX, DY = ffi.new("int32_t[8]", 1, 0, -1, 0, 1, -1, -1, 1), ffi.new("int32_t[8]", 0, 1, 0, -1, 1, 1, -1, -1)
local PLAIN, NONE, stamp, size = { [0] = 1 }, {}, 0, 0

local function push(key, x, y)
  size = size + 1
  local i = size
  while i > 1 do
    local up = bit.rshift(i, 1)
    if heap[up].key <= key then break end
    heap[i] = heap[up]
    i = up
  end
  heap[i].key, heap[i].x, heap[i].y = key, x, y
end

local function pop()
  local x, y, last, key = heap[1].x, heap[1].y, size, heap[size].key
  size = last - 1
  local i = 1
  while 2 * i < last do
    local down = 2 * i
    if heap[down + 1].key < heap[down].key then down = down + 1 end
    if key <= heap[down].key then break end
    heap[i] = heap[down]
    i = down
  end
  heap[i] = heap[last]
  return x, y
end

local function begin(cell)
  stamp, size = stamp + 1, 0
  local n = nodes[cell.y * STRIDE + cell.x]
  n.g, n.stamp, n.step, n.closed = 0, stamp, -1, false
  push(0, cell.x, cell.y)
end

local paths = {}

function paths.find(grid, from, to, options)
  options = options or NONE
  local costs, steps, across = options.costs or PLAIN, options.diagonal and 7 or 3, options.diagonal and 414 or 1000
  local gx, gy = to.x, to.y
  begin(from)
  while size > 0 do
    local x, y = pop()
    local here = nodes[y * STRIDE + x]
    if x == gx and y == gy then
      local count, px, py = 1, x, y
      while nodes[py * STRIDE + px].step >= 0 do
        local step = nodes[py * STRIDE + px].step
        count, px, py = count + 1, px - DX[step], py - DY[step]
      end
      local path = new_table(count, 0)
      for i = count, 2, -1 do
        local step = nodes[y * STRIDE + x].step
        path[i], x, y = { x = x, y = y }, x - DX[step], y - DY[step]
      end
      path[1] = { x = x, y = y }
      return path, here.g / 1000
    end
    if not here.closed then
      here.closed = true
      for step = 0, steps do
        local nx, ny = x + DX[step], y + DY[step]
        local row = grid[ny] or NONE
        local cost = costs[row[nx] or -1]
        if cost and (step < 4 or costs[row[x]] and costs[grid[y][nx]]) then
          local n, g = nodes[ny * STRIDE + nx], here.g + cost * (step < 4 and 1000 or 1414)
          if n.stamp ~= stamp or g < n.g then
            n.g, n.stamp, n.step, n.closed = g, stamp, step, false
            local dx, dy = abs(nx - gx), abs(ny - gy)
            local rest = max(dx, dy) * 1000 + min(dx, dy) * across
            push((g + rest) * 2 ^ 22 + rest, nx, ny)
          end
        end
      end
    end
  end
end

local function breadth_first(grid)
  local first, last = 1, 1
  while first <= last do
    local x, y = heap[first].x, heap[first].y
    local g = nodes[y * STRIDE + x].g + 1000
    first = first + 1
    for step = 0, 3 do
      local nx, ny = x + DX[step], y + DY[step]
      local n = nodes[ny * STRIDE + nx]
      if n.stamp ~= stamp and (grid[ny] or NONE)[nx] == 0 then
        n.g, n.stamp, n.step, last = g, stamp, step, last + 1
        heap[last].x, heap[last].y = nx, ny
      end
    end
  end
end

local function dijkstra(grid, costs, steps)
  while size > 0 do
    local x, y = pop()
    local here = nodes[y * STRIDE + x]
    if not here.closed then
      here.closed = true
      local cost = costs[grid[y][x]]
      for step = 0, steps do
        local nx, ny = x + DX[step], y + DY[step]
        local row = grid[ny] or NONE
        if costs[row[nx] or -1] and (step < 4 or costs[row[x]] and costs[grid[y][nx]]) then
          local n, g = nodes[ny * STRIDE + nx], here.g + cost * (step < 4 and 1000 or 1414)
          if n.stamp ~= stamp or g < n.g then
            n.g, n.stamp, n.step, n.closed = g, stamp, step, false
            push(g, nx, ny)
          end
        end
      end
    end
  end
end

function paths.flow(grid, goal, options)
  begin(goal)
  if options then dijkstra(grid, options.costs, options.diagonal and 7 or 3) else breadth_first(grid) end
  local field, width = { cost = {}, dx = {}, dy = {} }, #grid[1]
  for y = 1, #grid do
    local cost, dx, dy = new_table(width, 0), new_table(width, 0), new_table(width, 0)
    for x = 1, width do
      local n = nodes[y * STRIDE + x]
      if n.stamp == stamp and n.step >= 0 then
        cost[x], dx[x], dy[x] = n.g / 1000, -DX[n.step], -DY[n.step]
      else
        cost[x], dx[x], dy[x] = n.stamp == stamp and 0 or huge, 0, 0
      end
    end
    field.cost[y], field.dx[y], field.dy[y] = cost, dx, dy
  end
  return field
end

function paths.sight(grid, from, to)
  local x, y, gx, gy = from.x, from.y, to.x, to.y
  local sx, sy, dx, dy = gx > x and 1 or -1, gy > y and 1 or -1, abs(gx - x), abs(gy - y)
  local lead = dx - dy
  while x ~= gx or y ~= gy do
    if lead > 0 then
      x, lead = x + sx, lead - 2 * dy
    elseif lead < 0 then
      y, lead = y + sy, lead + 2 * dx
    elseif grid[y][x + sx] ~= 0 and grid[y + sy][x] ~= 0 then
      return false, x + sx, y
    else
      x, y, lead = x + sx, y + sy, lead + 2 * (dx - dy)
    end
    if grid[y][x] ~= 0 and (x ~= gx or y ~= gy) then return false, x, y end
  end
  return true
end

local tick, total = dofile(arg[1])(arg[2], paths), 0
for _ = 1, tonumber(arg[3]) do total = total + tick() end
print(string.format("%d", total))
