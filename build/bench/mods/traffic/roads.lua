--[[ The road network. Junctions are nodes; each road is one directed lane,
     which lists its cars from front to back. ]]

function AddRoad(a, b)
   local nodes, roads = tnx.state.nodes, tnx.state.roads
   local dx = nodes[b].x - nodes[a].x
   local dz = nodes[b].z - nodes[a].z
   local axis = "ns"
   if math.abs(dx) > math.abs(dz) then
      axis = "ew"
   end
   roads[#roads + 1] = { from = a, to = b, axis = axis, cars = {},
                         length = math.sqrt(dx * dx + dz * dz), limit = math.random(10, 16) }
   table.insert(nodes[a].exits, #roads)
end

function GetRoad(id)
   return tnx.state.roads[id]
end

function LastCar(road)
   return road.cars[#road.cars]
end

-- Prefers quiet roads, and never makes a U-turn.
function PickExit(car, road)
   local exits = tnx.state.nodes[road.to].exits
   local best, bestCost = nil, math.huge
   for i = 1, #exits do
      local exit = GetRoad(exits[i])
      local cost = #exit.cars + car:random() * 5
      if exit.to ~= road.from and cost < bestCost then
         best = exits[i]
         bestCost = cost
      end
   end
   return best
end

function EnterRoad(car, id)
   local road = GetRoad(id)
   car.Car.Road = id
   car.Car.Ahead = LastCar(road)
   car.Car.NextRoad = PickExit(car, road)
   table.insert(road.cars, car)
end

function LeaveRoad(road)
   table.remove(road.cars, 1)
   if road.cars[1] ~= nil then
      road.cars[1].Car.Ahead = nil
   end
end
