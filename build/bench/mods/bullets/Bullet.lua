local Vector = require("Vector")
local Bullet = {}

function Bullet:update(dt)
    local shot, player = self.Shot, tnx.state.player
    local position = Vector.positionOf(self)
    local velocity = Vector(self.Velocity.VelX, self.Velocity.VelZ)

    if shot.Homing then
        local wanted = (Vector.positionOf(player) - position):normalized() * velocity:length()
        velocity = velocity:lerp(wanted, dt)
    elseif shot.Curve ~= 0 then
        velocity = velocity:rotated(shot.Curve * dt)
    end
    position = position + velocity * dt
    position:applyTo(self)
    self.Velocity.VelX, self.Velocity.VelZ = velocity:unpack()

    local victim
    if shot.Friendly then
        victim = tnx.nearest("Enemy", position.x, 0, position.y, 2)
    elseif position:distanceTo(Vector.positionOf(player)) < 0.6 then
        victim = player
    end
    if victim then victim:onHit() end

    shot.Life = shot.Life - dt
    if victim or shot.Life <= 0 or position:length() > 90 then self:destroy() end
end

return Bullet
