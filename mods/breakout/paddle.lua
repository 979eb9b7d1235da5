local Paddle = {}

local EDGE, NARROW, WIDE = 11, 1.8, 3

function Paddle:on_spawn()
  self:narrow()
  self.state.pointer_x = tnx.input.pointer().x
end

function Paddle:resize(half, color)
  self.JoltBody.ShapeHalfExtentX, self.Scale.ScaleX = half, half * 2
  self.Color.R, self.Color.G, self.Color.B = unpack(color)
end

function Paddle:narrow()
  self:resize(NARROW, { 0.75, 0.85, 1 })
end

-- A second capsule starts the time again.
function Paddle:widen()
  self:resize(WIDE, { 0.4, 1, 0.6 })
  tnx.cancel(self.state.timer)
  self.state.timer = self:after(tnx.settings.wide_seconds, "narrow")
  self.state.wide_until = tnx.time + tnx.settings.wide_seconds
end

function Paddle:wide_for()
  return (self.state.wide_until or 0) - tnx.time
end

-- It follows the mouse from when that moves until a key is next used.
function Paddle:goal(dt)
  local steer, pointer, state = tnx.input.axis("steer"), tnx.input.pointer(), self.state
  state.follows = steer == 0 and (state.follows or pointer.x ~= state.pointer_x)
  state.pointer_x = pointer.x
  return state.follows and pointer.origin.x or self.Transform.PosX + steer * tnx.settings.paddle_speed * dt
end

function Paddle:pre_physics(dt)
  local reach = EDGE - self.JoltBody.ShapeHalfExtentX
  self.Velocity.VelX = (math.max(-reach, math.min(self:goal(dt), reach)) - self.Transform.PosX) / dt
end

return Paddle
