local tests = {}

function tests.fills_the_pool()
  assert(tnx.count("Cube") == tnx.settings.count)
end

function tests.a_cube_bounces_lower_outside_the_jet(t)
  local cube = tnx.spawn("Cube", { Transform = { PosX = 40 }, Velocity = { VelY = -10 } })
  t.step()
  assert(cube.Transform.PosY >= 0)
  assert(cube.Velocity.VelY > 0 and cube.Velocity.VelY < 10)
end

function tests.the_jet_throws_a_cube_up(t)
  local cube = tnx.spawn("Cube", { Velocity = { VelY = -1 } })
  t.step()
  assert(cube.Velocity.VelY >= 16)
end

return tests
