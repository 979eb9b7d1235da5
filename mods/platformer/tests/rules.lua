-- Places are those of the maps: column 30, row 12 is from x = 30 to 31 and from y = -12 to -13.
local stage = require("tests.support.stage")

---@type tnx.Tests
local tests = {}

local function near(a, b) return math.abs(a - b) < 0.02 end

local function jump(t, ticks)
  t.press("jump")
  t.step(ticks)
  t.release("jump")
end

local function leftmost(kind)
  local found
  for e in tnx.each(kind) do
    if not found or e.Transform.PosX < found.Transform.PosX then found = e end
  end
  return found
end

function tests.a_tap_is_a_lower_jump(t)
  local fox = stage(t, "meadow")
  local floor = fox.Transform.PosY
  jump(t, 24)
  assert(fox.Transform.PosY > floor + 3)
  t.step(30)
  jump(t, 2)
  t.step(10)
  assert(fox.Transform.PosY > floor + 1 and fox.Transform.PosY < floor + 1.5)
end

function tests.the_fox_keeps_its_feet_on_a_slope(t)
  local fox = stage(t, "meadow", 22.5, -12.5)
  t.axis("move", 1)
  while fox.Transform.PosX < 28 do
    t.step()
    assert(fox.Character.Grounded and fox.Animation.Clip == "run")
  end
  assert(near(fox.Transform.PosY, -15.5))
end

function tests.a_plank_holds_from_above_only(t)
  local fox = stage(t, "meadow", 45.5, -15.5)
  jump(t, 50)
  assert(near(fox.Transform.PosY, -12.5))
  t.press("down")
  t.step(30)
  assert(near(fox.Transform.PosY, -15.5))
end

function tests.a_crate_gives_one_gem_wherever_it_is_struck(t)
  local fox = stage(t, "meadow")
  leftmost("Beetle"):destroy()
  for n, x in ipairs{ 29.75, 30, 30.5, 31, 31.25 } do
    tnx.map.set(30, -12, "ground", "crate")
    tnx.teleport(fox, x, -15.5)
    t.step(2)
    jump(t, 40)
    t.step()
    jump(t, 40)
    assert(tnx.map.tile(30, -12).class == "empty_crate" and tnx.state.gems == n, "at x = " .. x)
  end
end

function tests.a_beetle_is_flattened_from_above(t)
  local fox, beetle = stage(t, "meadow"), leftmost("Beetle")
  tnx.teleport(fox, beetle.Transform.PosX - 0.3, beetle.Transform.PosY + 1.5)
  t.step(14)
  assert(beetle.Animation.Clip == "flat" and fox.Character.VelY > 0)
  t.step(30)
  assert(not beetle:alive() and tnx.state.falls == 0)
end

function tests.a_beetle_hurts_from_the_side(t)
  local fox = stage(t, "meadow", 30, -15.5)
  t.step(150)
  assert(tnx.state.falls == 1 and near(fox.Transform.PosX, 4.5))
end

function tests.a_beetle_turns_at_a_ledge(t)
  stage(t, "meadow")
  local beetle = leftmost("Beetle")
  t.step(360) -- Its beat ends over the water.
  assert(beetle.Character.VelX < 0 and near(beetle.Transform.PosY, -15.625))
end

function tests.spikes_send_the_fox_back_to_a_lantern(t)
  local fox = stage(t, "meadow", 41.5, -15.5)
  assert(leftmost("Lantern"):has("Emitter"))
  tnx.teleport(fox, 57, -13)
  t.step(80)
  assert(tnx.state.falls == 1 and near(fox.Transform.PosX, 41.5) and fox.Character.Grounded)
end

function tests.a_raft_carries_the_fox(t)
  local fox, raft = stage(t, "cave", 30.5, -15.4), tnx.first("Raft")
  t.step(120)
  assert(fox.Character.Ground == raft and fox.Transform.PosX > 35)
end

function tests.the_view_stays_in_the_map(t)
  stage(t, "meadow")
  local view = t.camera()
  assert(math.abs(view.x - 15 * 16 / 9 / 2) < 0.07 and view.y >= -12.5)
end

return tests
