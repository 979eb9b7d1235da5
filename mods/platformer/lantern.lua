-- A checkpoint.

---@class Lantern
local Lantern = {}

function Lantern:on_contact(fox)
  fox:return_to(self)
  if self.Animation.Clip == "lit" then return end
  self:add("Emitter", { Effect = "embers" })
  tnx.animation.play(self, "lit")
  tnx.sound.play("sound/lantern.wav", { volume = 0.5 })
end

return Lantern
