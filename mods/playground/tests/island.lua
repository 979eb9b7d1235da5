---@type tnx.Tests
local tests = {}

-- Puts the first player's soles at a point, with the camera looking along -Z.
local function hero_at(t, x, y, z)
  t.step()
  local hero = tnx.state.heroes[1]
  hero:stand(x, y + 0.85, z)
  return hero
end

local function lowest_plank()
  local lowest = math.huge
  for plank in tnx.each("Plank") do lowest = math.min(lowest, plank.Transform.PosY) end
  return lowest
end

local function take_the_wheel(t)
  local hero = hero_at(t, 2, 0, 1)
  t.press("use")
  t.step(2)
  t.release("use")
  return hero, hero.Player.Buggy
end

function tests.the_figure_idles_runs_and_jumps_with_its_torch(t)
  local hero = hero_at(t, 0, 0, 9)
  local figure, torch = hero.state.figure, tnx.first("Torch").Transform
  t.step(20)
  assert(figure.Animation.Clip == "idle")
  local held = torch.PosY - hero.Transform.PosY
  t.axis("move_x", 1)
  t.step(20)
  assert(figure.Animation.Clip == "run" and torch.PosX > hero.Transform.PosX)
  t.press("jump")
  t.step(25)
  assert(figure.Animation.Clip == "jump" and hero.Transform.PosY > 2)
  assert(torch.PosY - hero.Transform.PosY > held + 0.15, "the hand goes up")
end

function tests.the_stairs_lead_to_a_gem(t)
  local hero = hero_at(t, -2, 0, 0)
  t.axis("move_y", 1)
  t.step(160)
  assert(math.abs(hero.Transform.PosY - 3.85) < 0.01 and t.hud():find("Gems 1 of 5"))
end

function tests.the_door_swings_open_and_shuts_again(t)
  local hero, door = hero_at(t, -9, 0, 1), tnx.first("Door").Transform
  t.axis("move_y", 1)
  t.step(35)
  assert(door.PosZ < -0.9, "it opens inwards")
  t.step(200)
  assert(hero.Transform.PosZ < -4.5 and math.abs(door.PosZ + 0.55) < 0.1)
end

function tests.the_bridge_bends_under_who_crosses_it(t)
  local hero = hero_at(t, 1, 3, -12)
  t.step(60)
  local unloaded, lowest = lowest_plank(), math.huge
  t.axis("move_x", 1)
  for _ = 1, 120 do
    t.step()
    lowest = math.min(lowest, lowest_plank())
    assert(hero.Character.Grounded)
  end
  assert(lowest < unloaded - 0.02 and hero.Transform.PosX > 10, lowest - unloaded)
end

function tests.the_buggy_drives_steers_and_lets_its_driver_out(t)
  local hero, buggy = take_the_wheel(t)
  t.axis("move_y", 1)
  t.step(90)
  assert(hero.Transform.PosZ > 5 and math.abs(buggy:heading()) < 0.05)
  t.axis("move_x", 1)
  t.step(45)
  assert(buggy:heading() < -0.4, "it turns right")
  t.axis("move_x", 0)
  t.axis("move_y", 0)
  t.step(90)
  t.press("use")
  t.step(40)
  assert(not hero.Player.Buggy and hero.Character.Ground == buggy)
end

function tests.the_sea_gives_back_the_buggy_and_its_driver(t)
  local hero, buggy = take_the_wheel(t)
  t.axis("move_y", 1)
  for _ = 1, 600 do
    if buggy:alive() then t.step() end
  end
  t.axis("move_y", 0)
  t.step(70)
  assert(not buggy:alive() and tnx.count("Buggy") == 1 and tnx.count("Wheel") == 4)
  assert(hero.Character.Grounded and hero.Transform.PosZ < 6)
end

function tests.each_player_has_a_hero_and_a_camera(t)
  t.join(2)
  t.axis("move_x", -1, 2)
  t.step(60)
  local first, second = tnx.state.heroes[1].Transform, tnx.state.heroes[2].Transform
  assert(first.PosX == -1 and second.PosX < -6 and t.camera().x == first.PosX)
  t.play_as(2)
  t.step()
  assert(math.abs(t.camera().x - second.PosX) < 1e-4)
  t.leave(2)
  t.step(2)
  assert(tnx.count("Torch") == 1)
end

return tests
