---@class Mushroom
local Mushroom = {}

function Mushroom:on_contact(fox)
  fox:bounce(25)
  tnx.animation.play(self, "bounce", { restart = true })
  tnx.sound.play("sound/spring.wav", { volume = 0.5 })
end

return Mushroom
