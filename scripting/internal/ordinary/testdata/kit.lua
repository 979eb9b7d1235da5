-- What every generated program uses. All of it is state too.
local kit = { pool = {}, bags = { {}, { 1, 2, 3, a = 1, b = 2, [40] = 4, ["k 1"] = 5 }, {} }, keys = {} }
local seed, serial, labels = 1, 0, {}

function kit.seed(n) seed = n end

-- Returns a whole number from 1 to n.
function kit.roll(n)
  seed = (seed * 1103 + 12345) % 1048573
  return math.floor(seed / 16) % n + 1
end

-- Lets a table or a function be a key, by giving it something to be sorted by.
function kit.key(object)
  serial = serial + 1
  labels[object] = serial
  kit.keys[serial % 5 + 1] = object
  return object
end

for i = 1, 5 do
  kit.key(i % 2 == 0 and {} or function() return i end)
end

local function label(key)
  if labels[key] then return "object " .. labels[key] end
  return type(key) .. " " .. tostring(key)
end

-- Returns two hashes of all that a value reaches. The first has the sharing and not the order of pairs, and the second has that order and #.
function kit.digest(root)
  local hash, order, numbers, count = 0, 0, {}, 0
  local function fold(sum, text)
    for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 2147483647 end
    return sum * 7 % 2147483647
  end
  local function visit(v)
    if type(v) ~= "table" and type(v) ~= "function" then
      hash = fold(hash, tostring(v))
      return
    end
    local met = numbers[v]
    if not met then
      count = count + 1
      numbers[v] = count
    end
    hash = fold(hash, "#" .. numbers[v])
    if met or type(v) == "function" then return end
    local names, keys = {}, {}
    for key in pairs(v) do
      local name = label(key)
      names[#names + 1], keys[name], order = name, key, fold(order, name)
    end
    order = fold(order, tostring(#v))
    table.sort(names)
    for _, name in ipairs(names) do
      visit(keys[name])
      visit(rawget(v, keys[name]))
    end
    visit(getmetatable(v))
  end
  visit(root)
  return hash, order
end

function kit.class(parent)
  local class = {}
  class.__index = class
  return setmetatable(class, {
    __index = parent,
    __call = function(c, ...)
      local object = setmetatable({}, c)
      object:init(...)
      return object
    end,
  })
end

return kit
