local hud = {}

local GOLD, PALE = "#ffd75e", "#b8c4e8"

local function banner(title, ...)
  local width = tnx.hud.size()
  tnx.hud.rect(0, 400, width, 190, { color = "#05060cc0" })
  tnx.hud.text(title, width / 2, 455, { anchor = "center", size = 68, color = GOLD })
  tnx.hud.text(table.concat({ ... }, "\n"), width / 2, 505, { anchor = "top", size = 24, color = PALE })
end

local function status(game)
  local width = tnx.hud.size()
  tnx.hud.text(game.score, 44, 30, { anchor = "left", size = 34 })
  tnx.hud.text("Level " .. game.level, width / 2, 30, { anchor = "center", color = PALE })
  for life = 1, game.lives do
    tnx.hud.image("art/heart.png", width - 8 - life * 36, 30, { anchor = "right", size = 32, color = "#ff5a6a" })
  end
  local wide = game.paddle:wide_for()
  if wide > 0 then
    tnx.hud.rect(width / 2, 704, 200 * wide / tnx.settings.wide_seconds, 6, { anchor = "center", color = "#4dff80" })
  end
end

function hud.draw(game)
  local best = "Best " .. (tnx.profile.get("best") or 0)
  if game.mode == "title" then
    banner("BREAKOUT", "Space to play, ← → or the mouse to steer, P to pause", best)
    return
  end
  status(game)
  if game.mode ~= "playing" then
    banner(game.mode == "won" and "YOU WIN" or "GAME OVER", game.record and "A new best score!" or best, "Space to go on")
  elseif tnx.paused then
    banner("PAUSED", "P to go on")
  end
end

return hud
