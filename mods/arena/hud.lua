local hud = {}

local PALE, SHADE = "#b8c4e8", "#000000a0"

local function bar(y, label, share, color)
  tnx.hud.rect(24, y, 260, 24, { color = SHADE })
  tnx.hud.rect(26, y + 2, 256 * math.max(0, math.min(share, 1)), 20, { color = color })
  tnx.hud.text(label, 32, y + 12, { anchor = "left", size = 15 })
end

local function banner(title, line)
  local width, height = tnx.hud.size()
  tnx.hud.rect(0, height / 2, width, 170, { anchor = "left", color = "#05060cd0" })
  tnx.hud.text(title, width / 2, height / 2 - 24, { anchor = "center", size = 64, color = "#ffd75e" })
  tnx.hud.text(line, width / 2, height / 2 + 44, { anchor = "center", color = PALE })
end

function hud.draw(game)
  local width, height = tnx.hud.size()
  local seconds = (game.ended or tnx.time) - game.began
  tnx.hud.rect(width - 12, 12, 220, 88, { anchor = "top_right", color = SHADE })
  tnx.hud.text(game.score, width - 24, 14, { anchor = "top_right", size = 44 })
  tnx.hud.text(("%d enemies, %d s"):format(tnx.count("Enemy"), seconds), width - 24, 68, { anchor = "top_right", size = 18, color = PALE })
  if game.ended then
    banner("OVERRUN", "Best " .. math.max(game.score, tnx.profile.get("best") or 0) .. ". Space to try again")
    return
  end
  local pilot = game.player.Pilot
  bar(24, "Health", pilot.Health / tnx.settings.health, "#d8404c")
  bar(54, "Nova", 1 - pilot.Charge / tnx.settings.nova_seconds, pilot.Charge > 0 and "#35507a" or "#3d8bfd")
  if tnx.paused then
    banner("PAUSED", "P to go on")
  elseif seconds < 8 then
    tnx.hud.rect(0, height - 16, width, 46, { anchor = "bottom_left", color = SHADE })
    tnx.hud.text("WASD to move, the mouse to aim and fire, Space for a nova", width / 2, height - 24, { anchor = "bottom" })
  end
end

return hud
