-- A player who runs to the right with the real actions. It jumps over what is in the way,
-- and waits at an edge until there is something to land on.
local bot = {}

-- What a fox would land on at a place, if that is safe.
local function footing(x, y, depth)
  local hit = tnx.physics.raycast{ origin = { x = x, y = y }, dir = { y = -1 }, distance = depth, mask = 1 }
  return hit and not tnx.map.property(x, hit.point.y + 0.5, "deadly") and hit.entity
end

local function enemy_ahead(x, y)
  return tnx.physics.overlap{ x = x + 1.6, y = y, radius = 0.6, mask = 4 }[1] ~= nil
end

-- Returns how to steer, and whether to jump.
local function choose(fox)
  local c, x, y = fox.Character, fox.Transform.PosX, fox.Transform.PosY
  if not c.Grounded then
    local over_last_footing = c.VelY < 0 and footing(x, y, 6) and not footing(x + 1.5, y, 6)
    return over_last_footing and 0 or 1, c.VelY > 0
  end
  if footing(x + 0.9, y + 0.6, 9) then return 1, c.OnWall or enemy_ahead(x, y) end
  local landing = footing(x + 4, y + 1.6, 4.5)
  if landing and landing:is("Raft") and landing.Velocity.VelX > 0 then landing = nil end
  return landing and 1 or 0, landing
end

-- Plays until `done` returns true, and says whether it did in time.
function bot.play(t, seconds, done)
  local held = false
  for _ = 1, seconds * 60 do
    if done() then return true end
    local fox = tnx.first("Fox")
    local steer, jump = choose(fox)
    held = jump and not (held and fox.Character.Grounded)
    t.axis("move", steer)
    if held then t.press("jump") else t.release("jump") end
    t.step()
  end
  return false
end

return bot
