local Vector = {}
Vector.__index = Vector

local function new(x, y)
    return setmetatable({ x = x or 0, y = y or 0 }, Vector)
end

function Vector.__add(a, b) return new(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return new(a.x - b.x, a.y - b.y) end
function Vector.__unm(a) return new(-a.x, -a.y) end
function Vector.__div(a, s) return new(a.x / s, a.y / s) end
function Vector.__mul(a, b)
    if type(a) == "number" then return new(a * b.x, a * b.y) end
    return new(a.x * b, a.y * b)
end

function Vector:dot(other) return self.x * other.x + self.y * other.y end
function Vector:length() return math.sqrt(self:dot(self)) end
function Vector:distanceTo(other) return (other - self):length() end
function Vector:lerp(other, t) return self + (other - self) * t end
function Vector:unpack() return self.x, self.y end

function Vector:normalized()
    local length = self:length()
    return length > 0 and self / length or new()
end

function Vector:rotated(angle)
    local c, s = math.cos(angle), math.sin(angle)
    return new(c * self.x - s * self.y, s * self.x + c * self.y)
end

function Vector.positionOf(entity) return new(entity.Transform.PosX, entity.Transform.PosZ) end
function Vector:applyTo(entity) entity.Transform.PosX, entity.Transform.PosZ = self:unpack() end

return setmetatable(Vector, { __call = function(_, x, y) return new(x, y) end })
