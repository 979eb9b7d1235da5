-- The playing field: a walled rectangle about the origin, with round pillars.
local field = { HALF_WIDTH = 18, HALF_HEIGHT = 11 }

field.PILLARS = {
  { x = 0, y = 0, radius = 2.2 },
  { x = -8, y = 4.5, radius = 1.4 }, { x = 8, y = 4.5, radius = 1.4 },
  { x = -8, y = -4.5, radius = 1.4 }, { x = 8, y = -4.5, radius = 1.4 },
}

function field.clamp(value, limit) return math.max(-limit, math.min(value, limit)) end

function field.length(x, y) return math.sqrt(x * x + y * y) end

-- Returns the nearest place at which a circle is clear of the walls and pillars, and whether it had to move.
function field.clear(x, y, radius)
  local nx, ny = field.clamp(x, field.HALF_WIDTH - radius), field.clamp(y, field.HALF_HEIGHT - radius)
  for _, pillar in ipairs(field.PILLARS) do
    local dx, dy, reach = nx - pillar.x, ny - pillar.y, pillar.radius + radius
    if dx * dx + dy * dy < reach * reach then
      local angle = math.atan2(dy, dx)
      return pillar.x + reach * math.cos(angle), pillar.y + reach * math.sin(angle), true
    end
  end
  return nx, ny, nx ~= x or ny ~= y
end

return field
