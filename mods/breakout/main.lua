-- The rules. A game's mode is "title", "playing", "lost" or "won".
local levels, hud = require("levels"), require("hud")

local Game = { draw = hud.draw }

local ROW_COLORS = {
  { R = 1, G = 0.35, B = 0.4 }, { R = 1, G = 0.65, B = 0.3 }, { R = 1, G = 0.9, B = 0.35 },
  { R = 0.45, G = 0.9, B = 0.5 }, { R = 0.35, G = 0.75, B = 1 }, { R = 0.7, G = 0.55, B = 1 },
}

local function wall(x, y, width, height)
  tnx.spawn("Wall", {
    Transform = { PosX = x, PosY = y }, Scale = { ScaleX = width, ScaleY = height },
    JoltBody = { ShapeHalfExtentX = width / 2, ShapeHalfExtentY = height / 2 },
  })
end

local function lay_bricks(rows)
  for row, line in ipairs(rows) do
    for column, mark in line:gmatch("()([%d*])") do
      local hits = tonumber(mark) or 1
      tnx.spawn("Brick", {
        Transform = { PosX = (column - 6) * 2, PosY = 6.5 - row }, Color = ROW_COLORS[row],
        Brick = { Hits = hits, Worth = 10 * hits, Prize = mark == "*" },
      })
    end
  end
end

function Game:on_start()
  tnx.load_scene("title")
end

function Game:on_scene(name)
  tnx.spawn("Camera")
  tnx.spawn("Backdrop")
  if name == "title" then
    self.mode = "title"
    lay_bricks(levels[2])
    return
  end
  self.mode = "playing"
  wall(-11.5, 0, 1, 24)
  wall(11.5, 0, 1, 24)
  wall(0, 8.25, 24, 1.5)
  lay_bricks(levels[self.level])
  self.paddle = tnx.spawn("Paddle")
  tnx.spawn("Ball")
end

function Game:update()
  if self.mode == "playing" then
    if tnx.input.pressed("pause") then tnx.pause(not tnx.paused) end
  elseif tnx.input.pressed("launch") then
    if self.mode == "title" then
      self.level, self.score, self.lives, self.record = 1, 0, tnx.settings.lives, false
    end
    tnx.load_scene(self.mode == "title" and "level" or "title")
  end
end

function Game:on_broken(worth)
  self.score = self.score + worth
  if self.score > (tnx.profile.get("best") or 0) then
    self.record = true
    tnx.profile.set("best", self.score)
  end
  if tnx.count("Brick") > 0 then return end
  for ball in tnx.each("Ball") do ball:destroy() end
  tnx.sound.play("sound/power.wav", { pitch = 0.75 })
  if self.level == #levels then self.mode = "won" else self:after(1, "next_level") end
end

function Game:next_level()
  self.level = self.level + 1
  tnx.load_scene("level")
end

function Game:on_missed()
  tnx.sound.play("sound/lose.wav")
  self.lives = self.lives - 1
  if self.lives == 0 then self.mode = "lost" else tnx.spawn("Ball") end
end

return Game
