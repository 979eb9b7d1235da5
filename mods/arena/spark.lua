local Spark = {}

function Spark:update(dt)
  local p, spark, scale = self.VisualTransform, self.Spark, self.Scale
  spark.VelY, spark.Life = spark.VelY - 20 * dt, spark.Life - dt
  p.PosX, p.PosY, p.PosZ = p.PosX + spark.VelX * dt, math.max(p.PosY + spark.VelY * dt, 0.1), p.PosZ + spark.VelZ * dt
  local size = math.min(spark.Life, 0.3)
  scale.ScaleX, scale.ScaleY, scale.ScaleZ = size, size, size
  if spark.Life <= 0 then self:destroy() end
end

return Spark
