-- A chassis that faces +Z. Each wheel hangs from it by a sprung slider, and turns on a hinge with a motor.
local island = require("island")

---@class Buggy
local Buggy = {}
local SPIN, TORQUE, BRAKE, LOCK, STEER = 28, 650, 700, 0.5, 5

function Buggy:add_wheel(x, z)
  local p, state, last = self.Transform, self.state, self
  local at = { PosX = p.PosX + x, PosY = p.PosY - 0.3, PosZ = p.PosZ + z }
  local function attach(type, joint)
    joint.A, joint.B = last, tnx.spawn(type, { Transform = at })
    joint.PosX, joint.PosY, joint.PosZ, last = at.PosX, at.PosY, at.PosZ, joint.B
    local link = tnx.spawn("Link", { Joint = joint })
    table.insert(state.parts, joint.B)
    table.insert(state.parts, link)
    return link
  end
  attach("Hub", { Kind = "slider", SpringStiffness = 20000, SpringDamping = 1800, Min = -0.15, Max = 0.2 })
  if z > 0 then table.insert(state.steering, attach("Hub", { Kind = "hinge", SpringStiffness = 50000, SpringDamping = 2000 })) end
  local axle = attach("Wheel", { Kind = "hinge", AxisX = 1 })
  if z < 0 then table.insert(state.motors, axle) end
end

function Buggy:on_spawn()
  local state = self.state
  state.parts, state.steering, state.motors, state.turn, state.stranded = {}, {}, {}, 0, 0
  for _, z in ipairs{ -1.05, 1.05 } do
    self:add_wheel(-0.9, z)
    self:add_wheel(0.9, z)
  end
end

function Buggy:driver() return self:children()[1] end

-- Returns the yaw of its nose.
function Buggy:heading()
  local q = self.Transform
  return math.atan2(2 * (q.RotQx * q.RotQz + q.RotQw * q.RotQy), 1 - 2 * (q.RotQx ^ 2 + q.RotQy ^ 2))
end

function Buggy:pre_physics(dt)
  local driver, state, q = self:driver(), self.state, self.Transform
  local throttle = driver and tnx.input.axis("move_y", driver.Player.Seat) or 0
  local steer = driver and tnx.input.axis("move_x", driver.Player.Seat) or 0
  state.turn = state.turn + math.max(-STEER * dt, math.min(-steer - state.turn, STEER * dt))
  for _, link in ipairs(state.steering) do link.Joint.SpringTarget = state.turn * LOCK end
  for _, link in ipairs(state.motors) do
    link.Joint.MotorSpeed, link.Joint.MotorForce = throttle * SPIN, throttle == 0 and BRAKE or TORQUE
  end

  local upside_down = q.RotQx ^ 2 + q.RotQz ^ 2 > 0.45
  state.stranded = upside_down and state.stranded + dt or 0
  if q.PosY < island.SEA or state.stranded > 3 then self:destroy() end
end

function Buggy:on_destroy()
  local driver = self:driver()
  if driver then driver:go_home() end
  for _, part in ipairs(self.state.parts) do part:destroy() end
  tnx.emit("buggy_lost")
end

return Buggy
