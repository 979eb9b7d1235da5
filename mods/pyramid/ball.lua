local Ball = {}

function Ball:on_spawn()
  self:after(20, "destroy")
end

function Ball:on_contact(_, contact)
  if contact.impulse > 20 then tnx.sound.play("sound/thud.wav", { volume = math.min(contact.impulse / 300, 1) }) end
end

return Ball
