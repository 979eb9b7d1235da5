local Vector, fire = require("Vector"), require("fire")
local Player = {}

function Player:update(dt)
    local position = Vector.positionOf(self)
    local dodge = -position * 0.05
    for _, bullet in ipairs(tnx.near("Bullet", position.x, 0, position.y, 5)) do
        if not bullet.Shot.Friendly then dodge = dodge + (position - Vector.positionOf(bullet)):normalized() end
    end
    position = position + dodge:normalized() * 12 * dt
    position:applyTo(self)
    fire(position, Vector(0, 50):rotated(tnx.time), { Friendly = true, Life = 1 })
end

function Player:onHit() tnx.state.hits = tnx.state.hits + 1 end

return Player
