---@type tnx.Tests
local tests = {}

local function place(ship, x, y)
  ship.Transform.PosX, ship.Transform.PosY, ship.Ship.Heading, ship.Ship.Shield = x, y, 0, 0
  return ship
end

-- Seats two players, with Blue facing Red along a clear lane.
local function face_off(t)
  t.join(2)
  t.step()
  return place(tnx.state.ships[1], -3, 8), place(tnx.state.ships[2], 3, 8)
end

function tests.the_drone_flies_only_with_a_lone_player(t)
  t.step()
  assert(t.hud():find("Drone") and tnx.count("Ship") == 2)
  t.join(2)
  t.step()
  assert(not t.hud():find("Drone") and tnx.count("Ship") == 2)
  t.leave(1)
  t.step()
  assert(t.hud():find("Drone") and not tnx.state.ships[1])
end

function tests.each_player_flies_their_own_ship(t)
  local blue, red = face_off(t)
  t.axis("move_x", 1, 2)
  t.step(120)
  assert(blue.Transform.PosX == -3)
  assert(red.Transform.PosX > 17 and red.Transform.PosX < 18, "the wall stops it")
end

function tests.a_downed_ship_scores_and_returns(t)
  local _, red = face_off(t)
  red.Ship.Health = 1
  t.press("fire")
  t.step(20)
  assert(not red:alive() and tnx.state.scores[1] == 1)
  t.step(120)
  assert(tnx.state.ships[2].Ship.Health == 5)
end

function tests.a_pillar_stops_shots(t)
  local blue, red = face_off(t)
  place(blue, -4, 0)
  place(red, 4, 0)
  t.press("fire")
  t.step(40)
  assert(red.Ship.Health == 5)
end

function tests.a_click_bombs_what_is_under_the_pointer(t)
  local blue, red = face_off(t)
  t.play_as(2)
  t.step(120)
  assert(t.hud():find("Red (you)", 1, true))
  t.pointer(640, 360, 2)
  t.press("bomb", 2)
  t.step(2)
  local bomb = tnx.first("Bomb")
  assert(bomb.Owner.Pilot == 2 and math.abs(bomb.Transform.PosX - 1) < 0.1, "the camera leans towards Red")
  t.step(60)
  assert(red.Ship.Health == 2 and blue.Ship.Health == 5)
end

function tests.the_wheel_zooms_in_on_the_own_ship(t)
  local _, red = face_off(t)
  t.play_as(2)
  t.wheel(20)
  t.step(120)
  t.pointer(640, 360, 2)
  t.press("bomb", 2)
  t.step(2)
  assert(math.abs(tnx.first("Bomb").Transform.PosX - red.Transform.PosX) < 1)
end

function tests.commands_are_checked(t)
  local blue = face_off(t)
  t.join(5)
  t.step()
  t.send(5, "bomb", 0, 0)
  t.send(2, "bomb", "here", {})
  t.send(1, "bomb", 1e300, 8)
  t.send(1, "bomb", 0, 0)
  t.step()
  assert(tnx.count("Bomb") == 1)
  assert(tnx.first("Bomb").Transform.PosX == blue.Transform.PosX + blue.BOMB_RANGE)
end

function tests.reaching_the_goal_wins_and_a_rematch_follows(t)
  local _, red = face_off(t)
  tnx.state.scores[1], red.Ship.Health = tnx.settings.goal - 1, 1
  t.press("fire")
  t.step(20)
  assert(t.hud():find("You win"))
  t.play_as(nil)
  t.step()
  assert(t.hud():find("Blue wins"))
  t.step(300)
  assert(tnx.state.scores[1] == 0 and not t.hud():find("wins"))
end

return tests
