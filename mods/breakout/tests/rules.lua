local SECOND = 60

local function tap(t, action)
  t.press(action)
  t.step()
  t.release(action)
  t.step()
end

local function serve(t)
  tap(t, "launch")
  tap(t, "launch")
  return tnx.first("Ball")
end

local function clear_level(t)
  for brick in tnx.each("Brick") do
    while brick:alive() do brick:hit() end
  end
  t.step(SECOND + 2)
end

local tests = {}

function tests.the_title_leads_to_the_first_level(t)
  assert(t.hud():find("BREAKOUT"))
  tap(t, "launch")
  assert(tnx.count("Brick") == 36 and t.hud() == "0\nLevel 1")
end

function tests.the_ball_breaks_a_brick_and_comes_back(t)
  local ball = serve(t)
  t.step(SECOND)
  assert(tnx.state.score > 0 and tnx.count("Chip") > 0 and ball.Velocity.VelY < 0)
end

function tests.the_paddle_stops_at_the_wall_and_follows_the_mouse(t)
  tap(t, "launch")
  t.axis("steer", 1)
  t.step(SECOND)
  assert(math.abs(tnx.first("Ball").Transform.PosX - 9.2) < 1e-3)
  t.axis("steer", 0)
  t.pointer { x = 1, origin = { x = -4 } }
  t.step()
  assert(math.abs(tnx.state.paddle.Transform.PosX + 4) < 1e-3)
end

function tests.a_capsule_widens_the_paddle_for_ten_seconds(t)
  tap(t, "launch")
  local body = tnx.state.paddle.JoltBody
  tnx.spawn("Capsule", { Transform = { PosY = -6.9 } })
  t.step(10 * SECOND - 5)
  assert(body.ShapeHalfExtentX == 3 and tnx.count("Capsule") == 0)
  t.step(10)
  assert(body.ShapeHalfExtentX < 2)
end

function tests.pause_holds_the_ball(t)
  local ball = serve(t)
  tap(t, "pause")
  local y = ball.Transform.PosY
  t.step(SECOND)
  assert(ball.Transform.PosY == y and t.hud():find("PAUSED"))
  tap(t, "pause")
  assert(ball.Transform.PosY > y)
end

function tests.three_misses_end_the_game_and_the_best_score_stays(t)
  serve(t)
  tnx.first("Brick"):hit()
  for _ = 1, 3 do
    tnx.first("Ball").Transform.PosY = -10
    t.step(2)
  end
  assert(t.hud():find("GAME OVER\nA new best"))
  tap(t, "launch")
  assert(t.hud():find("Best 10") and tnx.profile.get("best") == 10)
end

function tests.clearing_every_level_wins(t)
  tap(t, "launch")
  for level = 1, 3 do
    assert(tnx.state.level == level)
    clear_level(t)
  end
  assert(t.hud():find("YOU WIN"))
end

return tests
