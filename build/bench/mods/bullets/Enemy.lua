local Vector, fire = require("Vector"), require("fire")
local Enemy = {}

function Enemy:update(dt)
    local ship, position = self.Ship, Vector.positionOf(self)
    position = position:rotated(0.2 * dt)
    position:applyTo(self)
    ship.Phase, ship.Cooldown = ship.Phase + 3 * dt, ship.Cooldown - dt
    if ship.Cooldown <= 0 then self:shoot(position) end
end

function Enemy:shoot(position, life)
    local ship = self.Ship
    life = life or 1
    if ship.Pattern == "ring" then
        for i = 1, 48 do fire(position, Vector(24, 0):rotated(i * math.pi / 24), { Life = life }) end
        ship.Cooldown = 0.3
    elseif ship.Pattern == "spiral" then
        for i = 1, 6 do fire(position, Vector(20, 0):rotated(ship.Phase + i * math.pi / 3), { Life = life, Curve = 1.2 }) end
        ship.Cooldown = 0.04
    else
        local aim = (Vector.positionOf(tnx.state.player) - position):normalized()
        for i = -4, 4 do fire(position, 35 * aim:rotated(i * 0.15), { Life = life, Homing = true }) end
        ship.Cooldown = 0.12
    end
end

function Enemy:onHit()
    self.Ship.Hp = self.Ship.Hp - 1
    if self.Ship.Hp <= 0 then
        tnx.state.score = tnx.state.score + 100
        self:destroy()
    end
end

return Enemy
