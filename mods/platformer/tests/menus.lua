local stage = require("tests.support.stage")

---@type tnx.Tests
local tests = {}

function tests.running_leaves_the_title(t)
  t.step()
  assert(t.hud():find("Foxtrot"))
  t.key("d")
  assert(t.hud():find("Clover Meadow"))
end

function tests.escape_pauses_and_resumes(t)
  stage(t, "meadow")
  t.key("escape")
  local seconds = tnx.state.seconds
  t.click("Options")
  t.click("Music")
  assert(t.hud():find("50%%"))
  t.key("escape")
  assert(t.hud():find("Paused") and tnx.state.seconds == seconds)
  t.key("escape")
  assert(not tnx.paused)
end

function tests.a_new_key_jumps_and_is_on_the_sign(t)
  local fox = stage(t, "meadow", 8, -15.5)
  assert(t.hud():find("Run with A and D, and jump with SPACE"))
  t.key("escape")
  for _, text in ipairs{ "Options", "Controls", "Space" } do t.click(text) end
  t.key("j")
  for _, text in ipairs{ "Back", "Back", "Resume" } do t.click(text) end
  assert(t.hud():find("jump with J"))
  t.key("j")
  assert(not fox.Character.Grounded)
end

tests.a_slot_brings_back_the_level_and_its_tiles = {
  function(t)
    stage(t, "cave", 26, -15.5)
    tnx.map.set(44, -12, "ground", "empty_crate")
    t.key("escape")
    t.click("Save")
    t.click("2. Empty")
    assert(t.hud():find("Saved"))
    t.click("Back to the title")
    t.click("Load")
    t.click(t.hud():match("2%. Glimmer Cave[^\n]*"))
  end,
  function(t)
    t.step(3)
    assert(not tnx.paused and t.hud():find("Loaded"))
    assert(tnx.first("Fox").Transform.PosX == 26 and tnx.map.tile(44, -12).class == "empty_crate")
  end,
}

return tests
