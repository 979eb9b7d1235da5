-- Helpers for generated programs. They hide what may differ between two correct
-- Luas: addresses, the order of keys, and the signs of zero and NaN.
local lines, fuel

function N(x) return (x ~= x or x == 0) and 0 or x end

local function show(v, depth)
  if type(v) == "number" then return v ~= v and "nan" or ("%.17g"):format(N(v)) end
  if type(v) == "string" then return ("%q"):format(v) end
  if type(v) == "boolean" then return tostring(v) end
  if type(v) ~= "table" or depth == 0 then return type(v) end
  local entries = {}
  for key, value in pairs(v) do entries[#entries + 1] = show(key, 0) .. "=" .. show(value, depth - 1) end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

function out(...)
  local words = {}
  for i = 1, select("#", ...) do words[i] = show((select(i, ...)), 2) end
  lines[#lines + 1] = table.concat(words, " ")
end

function burn()
  fuel = fuel - 1
  if fuel < 0 then error("out of fuel", 0) end
end

function id(...) return ... end

local function size(v) return type(v) == "table" and v.X or tonumber(v) or 1 end
Meta = {
  __add = function(a, b) return size(a) + size(b) end,
  __sub = function(a, b) return size(a) - size(b) end,
  __mul = function(a, b) return size(a) * 2 + size(b) end,
  __div = function(a, b) return size(a) * 3 + size(b) end,
  __mod = function(a, b) return size(a) * 4 + size(b) end,
  __pow = function(a, b) return size(a) * 5 + size(b) end,
  __unm = function(a) return -size(a) end,
  __len = function() return -1 end,
  __concat = function(a, b) return type(a) .. type(b) end,
  __eq = function(a, b) return a.X == b.X end,
  __lt = function(a, b) return a.X < b.X end,
  __call = function(self, ...) return self.X, ... end,
  __tostring = function() return "object" end,
  __index = function(_, key) out("read", key) return 7 end,
  __newindex = function(t, key, v) out("write", key, v) rawset(t, key, v) end,
}

function run(program)
  lines, fuel = {}, 150
  out(pcall(program, 1, "two", nil, 4))
  return table.concat(lines, "\n")
end
