local Vector = require("Vector")
local PATTERNS = { "ring", "spiral", "aimed" }
local Game = {}

function Game:on_start()
    self.score, self.hits = 0, 0
    self.player = tnx.spawn("Player")
    self:update()
    -- Open on a full screen.
    for enemy in tnx.each("Enemy") do
        for _ = 1, 6 do enemy:shoot(Vector.positionOf(enemy), math.random()) end
        enemy.Ship.Cooldown = math.random() * enemy.Ship.Cooldown
    end
end

function Game:update()
    for i = tnx.count("Enemy") + 1, tnx.settings.enemies do
        local at = Vector(math.random(20, 60), 0):rotated(math.random() * 2 * math.pi)
        tnx.spawn("Enemy", { Transform = { PosX = at.x, PosZ = at.y }, Ship = { Pattern = PATTERNS[i % 3 + 1] } })
    end
end

return Game
