local sound = require("sound")

---@class Tower
local Tower = {}

-- It shoots at the creep that is nearest to the keep.
function Tower:update(dt)
  local t, p = self.Tower, self.Transform
  local row = tnx.data.towers[t.Kind]
  if t.Wait > 0 then t.Wait = t.Wait - dt end
  if t.Wait > 0 or row.range == 0 then return end
  local target
  for _, creep in ipairs(tnx.near("Creep", p.PosX, p.PosY, p.PosZ, row.range)) do
    if not target or creep:remaining() < target:remaining() then target = creep end
  end
  if not target then return end
  t.Wait = row.reload
  tnx.spawn("Shot", {
    Transform = { PosX = p.PosX, PosY = p.PosY + 0.2, PosZ = 0.6 },
    Shot = { Tower = t.Kind, Target = target }, Animation = { Clip = row.shot },
  })
  sound(row.sound, 0.2)
end

return Tower
