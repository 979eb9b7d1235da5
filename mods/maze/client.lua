-- One player's side of the game: the view, the music and the pointer.
local board, hud, menus = require("board"), require("hud"), require("menus")

---@class Client: tnx.Client
local Client = { kind = "wall" }
local PICKS = { pick_wall = "wall", pick_bow = "bow", pick_frost = "frost", pick_flame = "flame" }

function Client:on_start()
  tnx.ui.theme{ size = 22, accent = "#f0b93c", panel = "#22322bf5", widget = "#35493f", text = "#f4efdc" }
  self.music = tnx.sound.play("sound/music.wav", { loop = true, bus = "music", volume = 0.5, fade = 2 })
end

-- Returns what a click would do to the cell under the pointer, or nil.
function Client:look()
  local pointer = tnx.input.pointer()
  local x, y = tnx.camera.to_world(pointer.x, pointer.y)
  x, y = math.floor(x + 0.5), math.floor(y + 0.5)
  if not board.has(x, y) then return nil end
  local tower = board.tower(x, y)
  local upgrade = tower and tnx.data.towers[tower.Tower.Kind].upgrade
  local aim = { x = x, y = y, kind = upgrade or self.kind, tower = tower }
  aim.field, aim.refusal = board.try(aim.kind, x, y)
  return aim
end

-- Asks for a wall on each cell that the pointer has crossed since the last update.
local function drag(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local steps = math.max(math.abs(dx), math.abs(dy))
  for i = 1, steps do
    tnx.send("build", "wall", from.x + math.floor(dx * i / steps + 0.5), from.y + math.floor(dy * i / steps + 0.5))
  end
end

function Client:play()
  for action, kind in pairs(PICKS) do
    if tnx.input.pressed(action) then self.kind = kind end
  end
  local call_wave
  self.kind, call_wave = menus.shop(self.kind)
  if call_wave or tnx.input.pressed("next_wave") then tnx.send("wave", tnx.state.wave + 1) end
  if tnx.input.pressed("pause") then tnx.send("pause", true) end

  local aim = self:look()
  local from = self.dragged
  self.aim, self.dragged = aim, self.kind == "wall" and tnx.input.down("build") and aim
  if not aim then return end
  if from and self.dragged then
    drag(from, aim)
  elseif aim.field and tnx.input.pressed("build") then
    tnx.send("build", aim.kind, aim.x, aim.y)
  elseif tnx.input.pressed("build") then
    tnx.sound.play("sound/no.wav", { volume = 0.4 })
  elseif aim.tower and tnx.input.pressed("sell") then
    tnx.send("sell", nil, aim.x, aim.y)
  end
end

function Client:update()
  local state = tnx.state
  -- In a game, the shop has the right of the screen.
  tnx.camera.set{ x = state.mode == "title" and 10.5 or 13.4, y = 6.75, z = 10, size = state.mode == "title" and 11.25 or 15 }
  -- An ending that is only predicted may yet be rolled back.
  local ended = state.ended and state.ended <= tnx.confirmed
  if ended and not self.ended then tnx.sound.play(state.mode == "won" and "sound/win.wav" or "sound/lose.wav", { volume = 0.6 }) end
  self.ended, self.aim = ended, nil
  tnx.sound.set(self.music, { volume = (ended or tnx.paused) and 0.15 or 0.5, fade = 0.5 })

  -- A menu's shade also covers the HUD, which has the title.
  tnx.ui.theme{ shade = state.mode == "title" and "#00000000" or "#08100c70" }
  if state.mode == "title" then
    menus.title()
  elseif ended then
    menus.ending()
  elseif tnx.paused then
    menus.pause()
  elseif state.mode == "playing" and tnx.player then
    menus.close()
    self:play()
  end
end

function Client:draw() hud.draw(self.aim) end

return Client
