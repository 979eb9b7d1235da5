local Seeker = {}
local RADIUS = 4

function Seeker:search()
  local p = self.Transform
  return tnx.near("Prey", p.PosX, p.PosY, p.PosZ, RADIUS)
end

function Seeker:scan()
  local p, found = self.Transform, {}
  local x, y, z = p.PosX, p.PosY, p.PosZ
  for e in tnx.each("Prey") do
    local q = e.Transform
    local dx, dy, dz = q.PosX - x, q.PosY - y, q.PosZ - z
    if dx * dx + dy * dy + dz * dz <= RADIUS * RADIUS then found[#found + 1] = e end
  end
  return found
end

function Seeker:update()
  if tnx.settings.scan then self:scan() else self:search() end
end

return Seeker
