local function put(type, x)
  return tnx.spawn(type, { Transform = { PosX = x } })
end

return {
  golems_are_part_of_the_horde = function(t)
    assert(tnx.count("Golem") == 60 and tnx.count("Enemy") == tnx.mods.arena.settings.enemies)
    local golem = put("Golem", 8)
    t.step(60)
    assert(golem.Transform.PosX < 7)
    t.press("nova")
    t.step()
    assert(golem:alive() and golem.Foe.Health == 14)
  end,

  a_shot_hits_a_golems_flank = function(t)
    local golem = put("Golem", 8)
    tnx.spawn("Shot", { Transform = { PosX = 8, PosZ = 1.6 } })
    t.step()
    assert(golem.Foe.Health == 19)
  end,

  a_runner_freezes_its_neighbours_as_it_dies = function(t)
    local near, far = put("Crawler", 10), put("Crawler", -10)
    put("Runner", 12):hurt(1)
    t.step(120)
    assert(near.Transform.PosX == 10 and far.Transform.PosX > -8)
    assert(tnx.mods.arena.state.score == 3)
  end,
}
