---@class Spark
local Spark = {}

function Spark:update(dt)
  local p, spark, scale, color = self.VisualTransform, self.Spark, self.Scale, self.Color
  p.PosX, p.PosY = p.PosX + spark.VelX * dt, p.PosY + spark.VelY * dt
  spark.VelX, spark.VelY = spark.VelX * (1 - 3 * dt), spark.VelY * (1 - 3 * dt)
  scale.ScaleX, scale.ScaleY = scale.ScaleX + spark.Growth * dt, scale.ScaleY + spark.Growth * dt
  color.A = color.A - spark.Fade * dt
  if color.A <= 0 then self:destroy() end
end

return Spark
