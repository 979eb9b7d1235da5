local bot = require("tests.support.bot")

---@type tnx.Tests
local tests = {}

function tests.every_level_can_be_played_to_its_end(t)
  t.step()
  t.click("Play")
  for level, name in ipairs(tnx.settings.levels) do
    local finished = bot.play(t, 90, function() return tnx.state.level > level or tnx.state.mode == "won" end)
    assert(finished, ("stuck in %s at x = %.1f after %d falls"):format(name, tnx.first("Fox").Transform.PosX, tnx.state.falls))
  end
  t.axis("move", 0)
  t.step()
  assert(t.hud():find("Home at last"))
  assert(tnx.state.gems > 10 and tnx.profile.get("best") == tnx.state.seconds)
  t.click("Back to the title")
  assert(tnx.state.level == 1 and tnx.state.gems == 0 and t.hud():find("Foxtrot"))
end

return tests
