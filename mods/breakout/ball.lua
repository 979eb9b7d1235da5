local Ball = {}

local FLOOR, STEEPEST, FLATTEST = -9.5, math.rad(60), 0.25

-- aim keeps the level's speed, and enough slope that the ball cannot go from side to side for ever.
function Ball:aim(x, y)
  local speed = tnx.settings.ball_speed * (1 + (tnx.state.level - 1) / 6)
  y = (y < 0 and -1 or 1) * math.max(math.abs(y), math.abs(x) * FLATTEST, 1e-3)
  local scale = speed / math.sqrt(x * x + y * y)
  self.Velocity.VelX, self.Velocity.VelY = x * scale, y * scale
end

function Ball:post_physics()
  if self.state.flying then
    self:aim(self.Velocity.VelX, self.Velocity.VelY)
  else
    self.Transform.PosX = tnx.state.paddle.Transform.PosX
    if tnx.input.pressed("launch") then
      self.state.flying = true
      self:aim(self:random() - 0.5, 1)
    end
  end
  if self.Transform.PosY < FLOOR then
    self:destroy()
    tnx.emit("missed")
  end
end

function Ball:on_contact(other)
  if other:is("Brick") then
    other:hit()
    return
  end
  tnx.sound.play("sound/bounce.wav", { pan = math.max(-1, math.min(self.Transform.PosX / 16, 1)) })
  -- The further from the paddle's middle, the more it is thrown to that side.
  if other:is("Paddle") and self.Transform.PosY > other.Transform.PosY then
    local offset = (self.Transform.PosX - other.Transform.PosX) / other.JoltBody.ShapeHalfExtentX
    local angle = math.max(-1, math.min(offset, 1)) * STEEPEST
    self:aim(math.sin(angle), math.cos(angle))
  end
end

return Ball
