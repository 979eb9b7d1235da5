-- Steers by velocity, so that a raft carries what stands on it.

---@class Patrol: tnx.AnyEntity
local Patrol = {}
local REST = 0.6 -- seconds at each end

function Patrol:on_spawn()
  local route = tnx.map.object(tnx.map.object(self.MapObject.Id).properties.route)
  self.state.patrol = { points = route.points, next = 2, step = 1, rest = 0 }
end

function Patrol:pre_physics(dt)
  local p, v, patrol = self.Transform, self.Velocity, self.state.patrol
  local target = patrol.points[patrol.next]
  local dx, dy = target.x - p.PosX, target.y - p.PosY
  local distance, speed = math.sqrt(dx * dx + dy * dy), self.Patrol.Speed
  if patrol.rest > 0 then
    patrol.rest, dx, dy = patrol.rest - dt, 0, 0
  elseif distance <= speed * dt then
    if not patrol.points[patrol.next + patrol.step] then patrol.step, patrol.rest = -patrol.step, REST end
    patrol.next = patrol.next + patrol.step
  end
  local rate = math.min(speed / distance, 1 / dt)
  v.VelX, v.VelY = dx * rate, dy * rate
end

return Patrol
