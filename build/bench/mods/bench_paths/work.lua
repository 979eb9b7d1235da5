-- A fifth of the cells are walls. With costs, a fifth more are mud. Goals are up to reach cells away along each axis.
local COSTS = { [0] = 1, [2] = 3 }
local CASES = {
  short = { side = 1024, reach = 16, calls = 200 },
  short_costs = { side = 1024, reach = 16, calls = 100, options = { diagonal = true, costs = COSTS } },
  long = { side = 256, reach = 128, calls = 10 },
  long_costs = { side = 256, reach = 128, calls = 4, options = { diagonal = true, costs = COSTS } },
  flow = { side = 128, calls = 4 },
  flow_costs = { side = 128, calls = 2, options = { diagonal = true, costs = COSTS } },
  sight = { side = 1024, reach = 16, calls = 2000 },
}

-- Returns a function that does one tick's searches, and adds up what they find.
return function(name, paths)
  local case, seed = CASES[name], 1
  local side, reach, options = case.side, case.reach, case.options
  local function random(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end

  local grid = {}
  for y = 1, side do
    local row = {}
    for x = 1, side do
      local kind = random(5)
      row[x] = kind == 1 and 1 or kind == 2 and options and 2 or 0
    end
    grid[y] = row
  end

  -- Ends are cells that can be reached, so that no search floods the grid.
  local function roomy(x, y)
    if x < 3 or y < 3 or x > side - 2 or y > side - 2 then return false end
    for i = -2, 2 do
      if grid[y][x + i] == 1 or grid[y + i][x] == 1 then return false end
    end
    return true
  end
  local function pick(near)
    while true do
      local x, y = random(side), random(side)
      if near then x, y = near.x + random(2 * reach) - reach, near.y + random(2 * reach) - reach end
      if roomy(x, y) then return { x = x, y = y } end
    end
  end
  local starts, goals, at = {}, {}, 0
  for i = 1, 2000 do
    starts[i] = pick()
    goals[i] = pick(reach and starts[i])
  end

  return function()
    local total = 0
    for _ = 1, case.calls do
      at = at % #starts + 1
      local from, to, cost = starts[at], goals[at], nil
      if name == "sight" then
        cost = paths.sight(grid, from, to) and 1 or 0
      elseif reach then
        cost = select(2, paths.find(grid, from, to, options))
      else
        cost = paths.flow(grid, to, options).cost[from.y][from.x]
      end
      if type(cost) == "number" and cost < math.huge then total = total + math.floor(cost * 1000 + 0.5) end
    end
    return total
  end
end
