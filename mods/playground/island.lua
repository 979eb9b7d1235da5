-- What stands on art/island.glb, and where.
local island = { SEA = -2 }

island.GEMS = { { -9, 1, -4 }, { -2, 4, -12.5 }, { 11, 4, -11 }, { 15, 2.4, 8 }, { 5.5, 1, -18 } }
island.LAMPS = { { -4, 2.2, -1.6 }, { -11.9, 2.2, 0.4 }, { 0.8, 5.2, -14 }, { -9, 2.4, -3 }, { 14.2, 9.2, -13.2 } }
local CRATES = { { 2, 0.4, -4 }, { 2.9, 0.4, -4 }, { 3.8, 0.4, -4 }, { 2.45, 1.2, -4 }, { 3.35, 1.2, -4 }, { 2.9, 2, -4 } }

function island.place(at) return { PosX = at[1], PosY = at[2], PosZ = at[3] } end

-- Hinges planks end to end between the bluffs. They start on a curve, which leaves the bridge its slack.
local function bridge()
  local PLANKS, LEFT, SPAN, TOP, SAG, Z = 10, 2.03, 6.94, 2.95, 0.45, -12
  local function knot(i)
    local along = i / PLANKS
    return LEFT + SPAN * along, TOP - 4 * SAG * along * (1 - along)
  end
  local last
  for i = 0, PLANKS do
    local x, y = knot(i)
    local plank
    if i < PLANKS then
      local next_x, next_y = knot(i + 1)
      plank = tnx.spawn("Plank", { Transform = { PosX = (x + next_x) / 2, PosY = (y + next_y) / 2, PosZ = Z } })
      plank:set_rotation(0, 0, math.atan2(next_y - y, next_x - x))
    end
    tnx.spawn("Link", { Joint = { Kind = "hinge", A = last, B = plank, PosX = x, PosY = y, PosZ = Z, AxisZ = 1 } })
    last = plank
  end
end

function island.build()
  bridge()
  for _, at in ipairs(CRATES) do tnx.spawn("Crate", { Transform = island.place(at) }) end
  for _, at in ipairs(island.LAMPS) do tnx.spawn("Lamp", { VisualTransform = island.place(at) }) end
end

return island
