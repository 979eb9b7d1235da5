local Spark = {}

function Spark:update()
  self:destroy()
end

return Spark
