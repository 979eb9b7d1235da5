local SECOND = 60

local function put(type, x, z)
  return tnx.spawn(type, { Transform = { PosX = x, PosZ = z } })
end

local tests = {}

function tests.the_horde_closes_in_and_keeps_apart(t)
  assert(tnx.count("Enemy") == tnx.settings.enemies)
  for i = 1, 40 do put("Crawler", 9 + i % 5 / 10, i / 50) end
  t.step(3 * SECOND)
  local pack = tnx.near("Enemy", 0, 0, 0, 12)
  assert(#pack > 30 and pack[1].Transform.PosX < 4)
  for _, enemy in ipairs(pack) do
    local p = enemy.Transform
    assert(tnx.nearest("Enemy", p.PosX, 0, p.PosZ, 0.6, enemy) == nil)
  end
end

function tests.a_shot_goes_where_the_pointer_is(t)
  local left, right = put("Crawler", -8, 0), put("Crawler", 8, 0)
  t.pointer { origin = { x = 4, y = 9 }, dir = { x = 1, y = -1 } }
  t.press("fire")
  t.step(SECOND / 3)
  assert(left:alive() and not right:alive())
  assert(tnx.state.score == 1 and tnx.count("Spark") == 3)
end

function tests.the_camera_follows(t)
  t.axis("move_x", 1)
  t.step(SECOND)
  local x, seen = tnx.state.player.Transform.PosX, tnx.first("Camera").VisualTransform.PosX
  assert(math.abs(x - 9) < 0.01 and seen > 7 and seen < x)
end

function tests.a_nova_must_recharge(t)
  for _, dies in ipairs { true, false } do
    local enemy = put("Runner", 0, 9)
    t.press("nova")
    t.step(2)
    t.release("nova")
    t.step()
    assert(enemy:alive() ~= dies)
  end
end

function tests.the_horde_wins_and_the_battle_starts_again(t)
  tnx.state.player.Pilot.Health = 1
  put("Crawler", 1, 0)
  t.step(2 * SECOND)
  assert(t.hud():find("OVERRUN") and tnx.count("Player") == 0)
  t.press("nova")
  t.step()
  assert(tnx.state.player.Pilot.Health == 100 and not t.hud():find("OVERRUN"))
end

function tests.a_last_shot_counts_towards_the_best(t)
  tnx.emit("fallen")
  put("Runner", 0, 9):hurt(1)
  t.step()
  assert(tnx.state.score > 0 and tnx.profile.get("best") == tnx.state.score)
end

return tests
