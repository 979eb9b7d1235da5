-- An enemy hurts the fox, unless that comes down on it.

---@class Enemy
local Enemy = {}

function Enemy:meet(other)
  if not other:is("Fox") or other.state.busy or self.state.beaten then return end
  if other.Transform.PosY < self.Transform.PosY + 0.4 then return other:hurt() end
  other:bounce(13)
  self.state.beaten, self.JoltBody.Mask = true, 1
  tnx.particles.burst("dust", other)
  tnx.sound.play("sound/stomp.wav", { volume = 0.7 })
  self:on_beaten()
end

-- A beetle is solid, and a bat is a trigger.
Enemy.on_bump, Enemy.on_contact = Enemy.meet, Enemy.meet

function Enemy:on_beaten() self:destroy() end

return Enemy
