-- Plays the mods on standard input, where each file follows a line "--file NAME" and each mod ends with "--play TICKS".
local files, name = {}, nil

local function play(ticks)
  local globals, modules = setmetatable({ tnx = { state = {} } }, { __index = _G }), {}
  function globals.require(module)
    modules[module] = modules[module] or setfenv(assert(loadstring(table.concat(files[module .. ".lua"], "\n"), module)), globals)()
    return modules[module]
  end
  function globals.print(line)
    if line:find("^state") then print(line) end
  end
  local game = globals.require("main")
  for _ = 1, ticks do game:update() end
end

for line in io.lines() do
  if line:find("^%-%-file ") then
    name = line:sub(8)
    files[name] = {}
  elseif line:find("^%-%-play ") then
    play(tonumber(line:sub(8)))
  else
    table.insert(files[name], line)
  end
end
