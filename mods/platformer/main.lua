-- The course of a game. `mode` is "title", which shows over the first level, then "playing", and at last "won".

---@class Game: tnx.Main
local Game = {}

function Game:on_start()
  self.mode, self.level, self.gems, self.gems_seen, self.falls, self.seconds = "title", 1, 0, 0, 0, 0
  tnx.pause(false)
  tnx.load_scene(tnx.settings.levels[1])
end

local function count_crates(map)
  local crates = 0
  for column = 0, map.width - 1 do
    for row = 0, map.height - 1 do
      if tnx.map.property(column, -row, "gem", "ground") then crates = crates + 1 end
    end
  end
  return crates
end

function Game:on_scene()
  self.map = tnx.map.info()
  self.gems_seen = self.gems_seen + tnx.count("Gem") + count_crates(self.map)
  self.arrived = self.seconds
end

function Game:update(dt)
  if self.mode == "title" and tnx.input.axis("move") ~= 0 then self.mode = "playing" end
  if self.mode == "playing" and not tnx.paused then self.seconds = self.seconds + dt end
end

function Game:on_command(player, name, on)
  if player ~= 1 then return end -- Online, the others watch.
  if name == "play" and self.mode == "title" then
    self.mode = "playing"
  elseif name == "pause" then
    tnx.pause(on == true)
  elseif name == "title" then
    self:on_start()
  end
end

function Game:on_gem(at)
  self.gems = self.gems + 1
  tnx.particles.burst("sparkle", at)
  tnx.sound.play("sound/gem.wav", { volume = 0.5 })
end

function Game:on_fall() self.falls = self.falls + 1 end

function Game:on_home()
  local following = tnx.settings.levels[self.level + 1]
  if following then
    self.level = self.level + 1
    tnx.load_scene(following)
  else
    self.mode = "won"
    tnx.profile.set("best", math.min(self.seconds, tnx.profile.get("best") or math.huge))
  end
end

return Game
