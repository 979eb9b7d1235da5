local Spark = {}

function Spark:on_spawn() self:after(math.random() / 2, "destroy") end
function Spark:update(dt) self.Color.A = self.Color.A - dt * self:random() end

return Spark
