require("roads")

local City = {}

function City:on_start()
   local n, perRoad = tnx.settings.grid, tnx.settings.cars_per_road
   self.nodes, self.roads = {}, {}
   self.stats = { stopped = 0, crossings = 0 }
   for i = 1, n * n do
      local col, row = (i - 1) % n, math.floor((i - 1) / n)
      self.nodes[i] = { x = col * 90 + math.random(-10, 10), z = row * 90 + math.random(-10, 10),
                        exits = {}, green = "ns", timer = math.random() * 8 }
      if col > 0 then AddRoad(i, i - 1); AddRoad(i - 1, i) end
      if row > 0 then AddRoad(i, i - n); AddRoad(i - n, i) end
   end
   for id = 1, #self.roads do
      for k = perRoad, 1, -1 do
         local dist = self.roads[id].length * (k - math.random() * 0.5) / perRoad
         EnterRoad(tnx.spawn("Car", { Car = { Dist = dist, TopSpeed = math.random(11, 18) } }), id)
      end
   end
end

function City:pre_physics(dt)
   self.stats.stopped = 0
   for i = 1, #self.nodes do
      local node = self.nodes[i]
      node.timer = node.timer - dt
      if node.timer <= 0 then
         node.timer = 8
         if node.green == "ns" then node.green = "ew" else node.green = "ns" end
      end
   end
end

return City
