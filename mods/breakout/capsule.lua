local Capsule = {}

-- Its mask lets it meet nothing but the paddle.
function Capsule:on_contact(paddle)
  paddle:widen()
  tnx.sound.play("sound/power.wav")
  self:destroy()
end

function Capsule:update()
  if self.Transform.PosY < -10 then self:destroy() end
end

return Capsule
