-- A page is a function that adds its widgets, and returns false to go back. The open ones are a stack.
local hud = require("hud")
local ui = tnx.ui

local menus, open = {}, {}
local SLOTS = 3

local function link(text, page, opts)
  if ui.button(text, opts) then open[#open + 1] = page end
end

local function options()
  local stay = ui.menu("Options")
  for _, bus in ipairs{ "master", "music", "effects" } do
    local volume, changed = ui.slider((bus:gsub("^.", string.upper)), tnx.sound.volume(bus), { step = 0.05 })
    if changed then tnx.sound.set_volume(bus, volume) end
  end
  if ui.button("Controls") then tnx.menus.controls() end
  return not ui.button("Back") and stay
end

-- Adds a button for each slot, and returns the name of one that is pressed.
local function choose_slot(need_saved)
  local saved, chosen = {}, nil
  for _, slot in ipairs(tnx.slots.list()) do saved[slot.name] = slot.damaged and "Damaged" or slot.label .. "   " .. slot.date end
  for n = 1, SLOTS do
    local name = "slot" .. n
    if ui.button(n .. ". " .. (saved[name] or "Empty"), { disabled = need_saved and not saved[name] }) then chosen = name end
  end
  return chosen
end

local function save()
  local stay = ui.menu("Save", { width = 680 })
  local name = choose_slot(false)
  if name then tnx.slots.save(name, tnx.state.map.properties.title .. ", " .. hud.clock(tnx.state.seconds)) end
  return not ui.button("Back") and stay and not name
end

local function load()
  local stay = ui.menu("Load", { width = 680 })
  local name = choose_slot(true)
  if name then tnx.slots.load(name) end
  return not ui.button("Back") and stay
end

local function nothing_to_load() return not (tnx.slots.can_load() and tnx.slots.list()[1]) end

local function title()
  ui.menu("", { x = 640, y = 280, anchor = "top", width = 320 })
  if ui.button("Play") then tnx.send("play") end
  link("Load", load, { disabled = nothing_to_load() })
  link("Options", options)
  if ui.button("Quit") then tnx.quit() end
end

local function paused()
  local stay = ui.menu("Paused")
  if ui.button("Resume") then stay = false end
  link("Save", save, { disabled = not tnx.slots.can_save() })
  link("Load", load, { disabled = nothing_to_load() })
  link("Options", options)
  if ui.button("Back to the title") then tnx.send("title") end
  if not stay or tnx.input.pressed("pause") then tnx.send("pause", false) end
end

local function won()
  local game = tnx.state
  ui.menu("Home at last!")
  ui.label(("Gems: %d of %d\nFalls: %d\nTime: %s\nBest time: %s"):format(
    game.gems, game.gems_seen, game.falls, hud.clock(game.seconds), hud.clock(tnx.profile.get("best"))))
  if ui.button("Back to the title") then tnx.send("title") end
end

-- The first page follows from the simulation, so it is right after a load too.
function menus.update()
  local first = tnx.state.mode == "title" and title or tnx.state.mode == "won" and won or tnx.paused and paused
  ui.theme{ shade = first == title and "#00000000" or "#2b1d3380" }
  if not first then
    open = {}
    if tnx.input.pressed("pause") then tnx.send("pause", true) end
  elseif #open == 0 then
    first()
  elseif not open[#open]() then
    open[#open] = nil
  end
end

function menus.at_title() return tnx.state.mode == "title" and #open == 0 and not tnx.menus.current() end

return menus
