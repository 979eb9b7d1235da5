local hud = {}
local INK, CREAM = "#2b1d33", "#fff6e6"
local news, news_left = "", 0

function hud.clock(seconds) return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60)) end

function hud.announce(text) news, news_left = text, 2.5 end
function hud.update(dt) news_left = news_left - dt end

local function shadowed(text, x, y, size, anchor, color)
  tnx.hud.text(text, x + size / 16, y + size / 16, { size = size, anchor = anchor, color = INK })
  tnx.hud.text(text, x, y, { size = size, anchor = anchor, color = color or CREAM })
end

local function bubble(text, x, y, size)
  local width, height = tnx.hud.measure(text, { size = size })
  x = math.max(x, width / 2 + 24)
  tnx.hud.rect(x, y, width + 32, height + 16, { anchor = "center", radius = 10, color = INK .. "e0" })
  tnx.hud.text(text, x, y, { anchor = "center", color = CREAM, size = size })
end

-- The first key of each of an action's bindings, as the player has them now.
local function keys_of(action)
  local keys = {}
  for _, binding in ipairs(tnx.input.bindings(action)) do
    keys[#keys + 1] = binding.keys[1] and binding.keys[1]:gsub("_", " "):upper()
  end
  return table.concat(keys, " and ")
end

local function read_signs(fox)
  for _, sign in ipairs(tnx.near("Sign", fox.Transform.PosX, fox.Transform.PosY, 0, 2.5)) do
    local object = tnx.map.object(sign.MapObject.Id) -- An edit in Tiled may have removed it.
    local text = object and object.properties.text
    if text then bubble(text:gsub("{(%a+)}", keys_of), tnx.hud.project(object.x, object.y + 2)) end
  end
end

function hud.draw(at_title)
  local game, width, height = tnx.state, tnx.hud.size()
  if at_title then
    shadowed("Foxtrot", width / 2, 150, 128, "center", "#f2862e")
  elseif game.mode == "playing" then
    tnx.hud.image("art/sprites.png", 44, 44, { anchor = "center", size = 64, columns = 8, rows = 4, frame = 16 })
    shadowed(game.gems .. " / " .. game.gems_seen, 76, 44, 32, "left")
    shadowed(hud.clock(game.seconds), width - 28, 44, 32, "right")
    if game.seconds - game.arrived < 2.5 then bubble(game.map.properties.title, width / 2, 110, 44) end
    read_signs(tnx.first("Fox"))
  end
  if news_left > 0 then bubble(news, width / 2, height - 50) end
end

return hud
