-- The player's side of the game: the music, the menus and the HUD.
local hud, menus = require("hud"), require("menus")

---@class Client: tnx.Client
local Client = {}

function Client:on_start()
  tnx.ui.theme{ panel = "#2b1d33", widget = "#4a3558", accent = "#f2862e", text = "#fff6e6" }
  tnx.sound.play("sound/music.wav", { loop = true, bus = "music", volume = 0.3, fade = 2 })
  if tnx.paused then tnx.send("pause", false) end -- A slot is saved from the pause menu.
end

function Client:update(dt)
  for _, result in ipairs(tnx.slots.results()) do
    hud.announce(result.error or (result.action == "load" and "Loaded" or "Saved"))
  end
  hud.update(dt)
  menus.update()
end

function Client:draw() hud.draw(menus.at_title()) end

return Client
