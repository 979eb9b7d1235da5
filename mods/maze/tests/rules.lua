local board = require("board")

---@type tnx.Tests
local tests = {}
local state = tnx.state

local function begin(t)
  t.step(2)
  t.click("Normal")
  t.step()
  assert(state.mode == "playing" and tnx.count("Tower") == 0)
end

-- The virtual pixel of a cell.
local function at(x, y) return 640 + (x - 13.4) * 48, 360 - (y - 6.75) * 48 end

local function creep_under_fire(t, kind)
  begin(t)
  t.send(1, "build", kind, 2, 8)
  t.send(1, "wave", 1)
  t.step(80)
  return tnx.first("Creep")
end

function tests.clicks_build_upgrade_and_sell(t)
  begin(t)
  t.click("Bow, 20 gold")
  t.click(at(5, 5))
  assert(board.tower(5, 5).Tower.Kind == "bow" and state.gold == 100)
  t.click(at(5, 5))
  assert(board.tower(5, 5).Tower.Kind == "longbow" and state.gold == 55)
  t.device{ mouse = { "right" } }
  t.step(3)
  assert(not board.tower(5, 5) and state.gold == 120)
end

function tests.a_drag_draws_walls_but_cannot_close_the_way(t)
  begin(t)
  t.pointer(at(2, 1))
  t.press("build")
  t.step()
  t.pointer(at(2, board.HEIGHT))
  t.step(3)
  assert(tnx.count("Tower") == board.HEIGHT - 1 and t.hud():find("would close the way"))
end

function tests.frost_slows_until_it_wears_off(t)
  local creep = creep_under_fire(t, "frost")
  assert(creep:has("Slow"))
  t.send(1, "sell", nil, 2, 8)
  local x = creep.Transform.PosX
  t.step(60)
  assert(creep.Transform.PosX - x < 1)
  t.step(90)
  assert(not creep:has("Slow"))
end

function tests.flame_burns_on(t)
  local creep = creep_under_fire(t, "flame")
  t.send(1, "sell", nil, 2, 8)
  local health = creep.Creep.Health
  t.step(60)
  assert(math.abs(health - 6 - creep.Creep.Health) < 0.1 and creep:has("Emitter"))
end

function tests.two_players_share_a_purse_and_commands_are_checked(t)
  begin(t)
  t.join(2)
  t.step()
  for player = 1, 2 do
    t.send(player, "build", "bow", 5, 5)
    t.send(player, "wave", 1)
  end
  t.send(2, "build", "inferno", 6, 5)
  t.send(2, "build", {}, 6, 5)
  t.send(2, "build", "wall", 6.5, "5")
  t.send(2, "build")
  t.send(2, "sell", nil, 0, 1e300)
  t.send(2, "start", "easy")
  t.step()
  assert(state.gold == 100 and state.wave == 1 and t.hud():find("2 builders"))
end

function tests.escape_pauses_and_resumes(t)
  begin(t)
  t.key("escape")
  t.step()
  assert(tnx.paused and t.hud():find("Paused"))
  t.click("Options")
  assert(t.hud():find("Music"))
  t.key("escape")
  assert(t.hud():find("Paused"))
  t.key("escape")
  t.step()
  assert(not tnx.paused and not t.hud():find("Paused"))
end

function tests.with_no_towers_the_keep_falls(t)
  begin(t)
  state.lives = 3
  t.key("space")
  while state.mode == "playing" do t.step(60) end
  t.step()
  assert(t.hud():find("fell in wave 1"))
  t.click("Play again")
  assert(state.mode == "playing" and state.lives == 20 and tnx.count("Creep") == 0)
end

-- Three lines of walls that the creeps must wind through, and then towers in their middles, as gold allows.
function tests.a_good_maze_wins(t)
  begin(t)
  t.play_as(nil)
  local plan = { { "bow", 7, 7 }, { "bow", 7, 6 } }
  for x = 5, 9, 2 do
    for y = 1, board.HEIGHT - 1 do plan[#plan + 1] = { "wall", x, x == 7 and y + 1 or y } end
  end
  for _, step in ipairs{
    { "bow", 7, 8 }, { "flame", 7, 5 }, { "longbow", 7, 7 }, { "frost", 7, 9 }, { "longbow", 7, 6 }, { "inferno", 7, 5 }, { "longbow", 7, 8 },
    { "frost", 7, 4 }, { "flame", 7, 10 }, { "inferno", 7, 10 }, { "glacier", 7, 9 }, { "glacier", 7, 4 }, { "bow", 9, 7 }, { "longbow", 9, 7 },
    { "bow", 5, 7 }, { "longbow", 5, 7 }, { "bow", 9, 6 }, { "longbow", 9, 6 },
  } do plan[#plan + 1] = step end
  while state.mode == "playing" do
    local step = plan[1]
    if step and state.gold >= tnx.data.towers[step[1]].cost then
      t.send(1, "build", unpack(table.remove(plan, 1)))
      t.step()
    else
      t.send(1, "wave", state.wave + 1)
      t.step(60)
    end
  end
  t.step()
  assert(t.hud():find("Victory"), "lost in wave " .. state.wave)
end

return tests
