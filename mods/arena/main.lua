-- The rules. self.x and self.z are the player's place, where a wide hook can read it.
local horde, hud = require("horde"), require("hud")

local Game = { draw = hud.draw }

local MOST_PER_TICK, RUNNERS = 8, 0.06

local function recruit(count)
  for _ = 1, count do
    tnx.spawn(math.random() < RUNNERS and "Runner" or "Crawler", horde.place())
  end
end

function Game:on_start()
  tnx.sound.play("sound/pulse.wav", { loop = true, volume = 0.5 })
  tnx.load_scene("battle")
end

function Game:on_scene()
  self.x, self.z, self.score, self.began, self.ended = 0, 0, 0, tnx.time, nil
  self.player = tnx.spawn("Player")
  tnx.emit("battle")
  recruit(tnx.settings.enemies - tnx.count("Enemy"))
end

function Game:pre_physics()
  recruit(math.min(tnx.settings.enemies - tnx.count("Enemy"), MOST_PER_TICK))
end

function Game:update()
  if self.score > (tnx.profile.get("best") or -1) then tnx.profile.set("best", self.score) end
  if not self.ended then
    if tnx.input.pressed("pause") then tnx.pause(not tnx.paused) end
  elseif tnx.input.pressed("nova") and tnx.time > self.ended + 1 then
    tnx.load_scene("battle")
  end
end

function Game:on_fallen()
  self.ended = tnx.time
end

return Game
