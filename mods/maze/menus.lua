local ui = tnx.ui
local menus = {}
local UNDER_TITLE = { anchor = "top", x = 640, y = 320 }
local in_options = false

function menus.close() in_options = false end

local function volume(label, bus)
  local value, moved = ui.slider(label, tnx.sound.volume(bus))
  if moved then tnx.sound.set_volume(bus, value) end
end

local function options()
  in_options = ui.menu("Options", tnx.state.mode == "title" and UNDER_TITLE or nil)
  volume("Music", "music")
  volume("Effects", "effects")
  if ui.button("Controls") then tnx.menus.controls() end
  if ui.button("Back") then in_options = false end
end

function menus.title()
  if in_options then return options() end
  ui.menu(nil, UNDER_TITLE)
  ui.row(3)
  for name, rules in pairs(tnx.data.difficulties) do
    if ui.button(rules.label) then tnx.send("start", name) end
  end
  if #tnx.players() == 1 and ui.button("Play online") then tnx.menus.lobby() end
  if ui.button("Options") then in_options = true end
  if ui.button("Quit") then tnx.quit() end
end

function menus.pause()
  if in_options then return options() end
  local open = ui.menu("Paused")
  if ui.button("Resume") or not open or tnx.input.pressed("pause") then tnx.send("pause", false) end
  if ui.button("Options") then in_options = true end
  if ui.button("Give up") then tnx.send("title") end
end

function menus.ending()
  local state = tnx.state
  if state.mode == "won" then
    ui.menu("Victory")
    ui.label("Lives left: " .. state.lives .. " of " .. tnx.data.difficulties[state.difficulty].lives)
  else
    ui.menu("Defeat")
    ui.label("The keep fell in wave " .. state.wave .. ".")
  end
  if ui.button("Play again") then tnx.send("start", state.difficulty) end
  if ui.button("Title") then tnx.send("title") end
end

-- Returns the kind of tower that is chosen, and whether the player has called the next wave.
function menus.shop(chosen)
  local state, kinds, labels, index = tnx.state, {}, {}, 0
  for kind, row in pairs(tnx.data.towers) do
    if row.shop then
      kinds[#kinds + 1], labels[#labels + 1] = kind, row.label .. ", " .. row.cost .. " gold"
      if kind == chosen then index = #kinds end
    end
  end
  ui.panel("Build", { x = 1000, y = 77, width = 264 })
  chosen = kinds[(ui.list(labels, index))] or kinds[1]
  ui.label(tnx.data.towers[chosen].about)

  local wave = tnx.data.waves[state.wave + 1]
  ui.panel(nil, { anchor = "bottom_left", x = 1000, y = 667, width = 264 })
  ui.label(wave and "Next: " .. wave.count .. " " .. tnx.data.enemies[wave.enemy].label or "The last wave")
  local text = state.rest and "Send them (" .. math.ceil(state.rest) .. ")" or "Send them"
  return chosen, ui.button(text, { disabled = state.wave > 0 and not state.rest })
end

return menus
