require("roads")

local CAR_LENGTH, MIN_GAP, HEADWAY = 4.5, 2, 1.2
local ACCEL, BRAKE = 2.0, 3.0

local Car = {}

-- Returns the distance to whatever is in the way, and its speed.
function Car:LookAhead(road)
   local ahead = self.Car.Ahead
   if ahead ~= nil then
      return ahead.Car.Dist - self.Car.Dist - CAR_LENGTH, ahead.Car.Speed
   end
   local left = road.length - self.Car.Dist
   if tnx.state.nodes[road.to].green ~= road.axis then
      return left, 0
   end
   local last = LastCar(GetRoad(self.Car.NextRoad))
   if last ~= nil then
      return left + last.Car.Dist - CAR_LENGTH, last.Car.Speed
   end
   return 1000, self.Car.Speed
end

function Car:update(dt)
   local road = GetRoad(self.Car.Road)
   local gap, otherSpeed = self:LookAhead(road)

   -- Intelligent driver model
   local v = self.Car.Speed
   local wanted = MIN_GAP + math.max(0, v * HEADWAY + v * (v - otherSpeed) / (2 * math.sqrt(ACCEL * BRAKE)))
   local a = ACCEL * (1 - (v / math.min(self.Car.TopSpeed, road.limit)) ^ 4 - (wanted / math.max(gap, 0.1)) ^ 2)
   self.Car.Speed = math.max(0, v + a * dt)
   self.Car.Dist = self.Car.Dist + self.Car.Speed * dt

   if self.Car.Speed < 0.5 then
      self.Car.Waited = self.Car.Waited + dt
      tnx.state.stats.stopped = tnx.state.stats.stopped + 1
      if self.Car.Waited > 10 then
         self.Car.NextRoad = PickExit(self, road)
         self.Car.Waited = 0
      end
   end

   if self.Car.Dist >= road.length and self.Car.Ahead == nil then
      self.Car.Dist = self.Car.Dist - road.length
      LeaveRoad(road)
      EnterRoad(self, self.Car.NextRoad)
      road = GetRoad(self.Car.Road)
      tnx.state.stats.crossings = tnx.state.stats.crossings + 1
   end

   local from, to = tnx.state.nodes[road.from], tnx.state.nodes[road.to]
   local t = self.Car.Dist / road.length
   self.Transform.PosX = from.x + (to.x - from.x) * t
   self.Transform.PosZ = from.z + (to.z - from.z) * t
end

return Car
