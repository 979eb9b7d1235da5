-- Each function gets a fresh game, just after on_start. There are 128 ticks in a second.

---@type tnx.Tests
local tests = {}

function tests.a_caught_star_scores(t)
  local star = tnx.spawn("Star", { Transform = { PosY = 0.5 }, Prize = { Worth = 5 } })
  t.step(64)
  assert(not star:alive())
  assert(t.hud():find("Score 5"))
end

function tests.a_missed_star_does_not(t)
  tnx.spawn("Star", { Transform = { PosX = 6, PosY = 0.5 } })
  t.step(64)
  assert(t.hud():find("Score 0"))
end

function tests.the_basket_stops_at_the_edge(t)
  t.axis("steer", 1)
  t.step(128)
  assert(tnx.first("Basket").Transform.PosX == tnx.settings.edge)
end

return tests
