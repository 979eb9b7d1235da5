-- The player. While `state.busy` it is hurt or cheering, and the end of that clip says what comes next.

---@class Fox
local Fox = {}
local SPEED, ACCELERATION, JUMP, FASTEST_FALL = 7.5, 60, 16.5, 24
local GRACE = 0.1 -- A jump counts for this long after a ledge, and before a landing.

local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

function Fox:on_spawn()
  self:return_to(self)
  self.state.jump_wish = 0
end

-- Makes an entity's place the one where the fox starts again.
function Fox:return_to(entity) self.state.start = { x = entity.Transform.PosX, y = entity.Transform.PosY } end

-- Throws the fox upwards. Unlike a jump, it is not cut short by letting go.
function Fox:bounce(speed)
  self.Character.VelY, self.Character.AirTime, self.state.jumping = speed, GRACE, false
end

function Fox:pre_physics(dt)
  local c, state = self.Character, self.state
  if state.busy then return end
  c.VelX = c.VelX + clamp(tnx.input.axis("move") * SPEED - c.VelX, -ACCELERATION * dt, ACCELERATION * dt)
  c.VelY = math.max(c.VelY, -FASTEST_FALL)
  c.Drop = tnx.input.down("down")

  state.jump_wish = tnx.input.pressed("jump") and GRACE or math.max(state.jump_wish - dt, 0)
  if state.jump_wish > 0 and c.AirTime < GRACE then
    self:bounce(JUMP)
    state.jump_wish, state.jumping = 0, true
    tnx.sound.play("sound/jump.wav", { volume = 0.4 })
  elseif state.jumping and not tnx.input.down("jump") then
    c.VelY, state.jumping = math.min(c.VelY, c.VelY / 2), false
  end
end

function Fox:update()
  local c, p, map = self.Character, self.Transform, tnx.state.map
  if self.state.busy then return end
  p.PosX = clamp(p.PosX, 0.5, map.width - 0.5)
  if c.VelX ~= 0 then self.Scale.ScaleX = c.VelX < 0 and -1 or 1 end
  if c.Grounded then
    tnx.animation.play(self, c.VelX == 0 and "idle" or "run")
  else
    tnx.animation.play(self, c.VelY > 0 and "jump" or "fall")
  end
  if p.PosY < -map.height or tnx.map.property(p.PosX, p.PosY + 0.3, "deadly") then self:hurt() end
end

function Fox:on_bump(_, bump)
  if bump.normal.y > 0.7 and bump.speed > 10 then tnx.particles.burst("dust", self) end
  local x, y = bump.point.x, bump.point.y + 0.5
  if bump.normal.y < -0.7 and tnx.map.property(x, y, "gem") then
    tnx.map.set(x, y, "ground", "empty_crate")
    tnx.emit("gem", { x = math.floor(x) + 0.5, y = y + 1 })
  end
end

function Fox:stop(clip, sound)
  self.state.busy, self.Character.VelX = true, 0
  tnx.animation.play(self, clip)
  tnx.sound.play(sound, { volume = 0.6 })
end

function Fox:hurt()
  if self.state.busy then return end
  self:stop("hurt", "sound/hurt.wav")
  self:bounce(11)
  self.JoltBody.Mask = 0 -- It falls through everything.
  tnx.camera.shake(0.25)
  tnx.emit("fall")
end

function Fox:cheer()
  if self.state.busy then return end
  self:stop("cheer", "sound/home.wav")
  tnx.particles.burst("confetti", self)
end

function Fox:on_animation_end(clip)
  if clip == "cheer" then return tnx.emit("home") end
  tnx.teleport(self, self.state.start.x, self.state.start.y)
  self.state.busy, self.Character.VelY, self.JoltBody.Mask = false, 0, 7
end

return Fox
