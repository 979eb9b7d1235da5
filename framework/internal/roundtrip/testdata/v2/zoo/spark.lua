local Spark = {}

function Spark:on_spawn()
  local age = 0
  self.state.ring, self.state.age = tnx.state.ring, function() age = age + 1; return age end
  self:every(1 / 128, function(spark) spark.Glow.Level = spark.state.age() end)
end

function Spark:update()
  assert(self.state.ring == tnx.state.ring, "cosmetic state refers to the simulation's table")
  assert(self.Glow.Level >= tnx.tick - 1, "a cosmetic closure counts on")
end

return Spark
