-- The rules. All players share the gold, the lives and the pause.
local board, sound = require("board"), require("sound")

---@class Game: tnx.Main
local Game = {}
local REST, WAVE_BONUS = 12, 10

function Game:on_start()
  self.difficulty = tnx.settings.difficulty
  self:open(tnx.data.difficulties[self.difficulty] and "playing" or "title")
end

-- The mode is "title", "playing", "won" or "lost". Between two fields it is "loading".
function Game:open(mode)
  self.mode, self.opening = "loading", mode
  tnx.pause(false)
  tnx.load_scene("field")
end

function Game:on_scene()
  self.mode = self.opening
  if self.mode == "title" then self.difficulty = "normal" end
  local rules = tnx.data.difficulties[self.difficulty]
  self.gold, self.lives, self.wave, self.coming, self.rest, self.ended = rules.gold, rules.lives, 0, 0, nil, nil
  board.reset()
  if self.mode == "title" then self:show_off() end
end

-- A battle goes on behind the title.
function Game:show_off()
  local kinds = { "wall", "bow", "wall", "wall", "frost", "wall", "wall", "flame" }
  self.gold = 10000
  for x = 3, board.WIDTH - 1, 3 do
    for y = 1 + x % 2 * 3, board.HEIGHT - 3 + x % 2 * 3 do board.build(kinds[(x + y) % #kinds + 1], x, y) end
  end
  self:every(0.6, function() self:release(tnx.data.waves[math.random(math.ceil(#tnx.data.waves * 0.8))]) end)
end

function Game:release(wave)
  local row, gate = tnx.data.enemies[wave.enemy], board.GATE
  local health = row.health * wave.health * tnx.data.difficulties[self.difficulty].health
  tnx.spawn("Creep", {
    Transform = { PosX = gate.x, PosY = gate.y, PosZ = 0.4 }, Scale = { ScaleX = row.size, ScaleY = row.size },
    Creep = { Kind = wave.enemy, Health = health, FullHealth = health, ToX = gate.x, ToY = gate.y },
    Animation = { Clip = wave.enemy },
  })
end

function Game:start_wave()
  self.wave, self.rest = self.wave + 1, nil
  local wave = tnx.data.waves[self.wave]
  self.coming = wave.count
  for i = 1, wave.count do
    self:after(i * wave.gap, function()
      self.coming = self.coming - 1
      self:release(wave)
    end)
  end
  sound("sound/wave.wav", 0.5)
end

function Game:finish(mode) self.mode, self.ended = mode, tnx.tick end

function Game:on_breach(harm)
  if self.mode ~= "playing" then return end
  self.lives = math.max(self.lives - harm, 0)
  tnx.camera.shake(0.15)
  sound("sound/breach.wav", 0.7)
  if self.lives == 0 then self:finish("lost") end
end

function Game:update(dt)
  if self.mode ~= "playing" or self.wave == 0 or tnx.paused then return end
  if self.rest then
    self.rest = self.rest - dt
    if self.rest <= 0 then self:start_wave() end
  elseif self.coming == 0 and tnx.count("Creep") == 0 then
    if self.wave == #tnx.data.waves then return self:finish("won") end
    self.gold, self.rest = self.gold + WAVE_BONUS, REST
  end
end

local function changed(x, y, path)
  tnx.particles.burst("dust", { x = x, y = y, z = 0 })
  sound(path, 0.5)
end

-- Two players may ask for the same thing at once, so a command that no longer fits does nothing.
function Game:on_command(_, name, what, x, y)
  if name == "start" then
    if self.mode ~= "playing" and tnx.data.difficulties[what] then
      self.difficulty = what
      self:open("playing")
    end
  elseif name == "title" then
    self:open("title")
  elseif self.mode ~= "playing" then
    return
  elseif name == "pause" then
    tnx.pause(what == true)
  elseif name == "wave" then
    if what == self.wave + 1 and (self.wave == 0 or self.rest) then self:start_wave() end
  elseif name == "build" and tnx.data.towers[what] and board.has(x, y) then
    if board.build(what, x, y) then changed(x, y, "sound/build.wav") end
  elseif name == "sell" and board.has(x, y) then
    if board.sell(x, y) then changed(x, y, "sound/coin.wav") end
  end
end

return Game
