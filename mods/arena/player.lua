local horde = require("horde")

local Player = {}

local SPEED, LIMIT, REACH = 9, 100, 1.6
local RELOAD, SHOT_SPEED = 0.09, 36
local NOVA_RADIUS, NOVA_DAMAGE = 11, 6
local CAMERA_UP, CAMERA_BACK = 27, 23

function Player:on_spawn()
  self.Pilot.Health = tnx.settings.health
  self.state.camera = tnx.spawn("Camera", { Transform = { PosY = CAMERA_UP, PosZ = CAMERA_BACK } })
  self.state.camera:set_rotation(0, -math.atan2(CAMERA_UP, CAMERA_BACK + 2))
  self:every(0.25, "suffer", 0.25)
end

function Player:move(dt)
  local p, x, z = self.Transform, tnx.input.axis("move_x"), -tnx.input.axis("move_y")
  local step = SPEED * dt / math.max(math.sqrt(x * x + z * z), 1)
  p.PosX, p.PosZ = math.max(-LIMIT, math.min(p.PosX + x * step, LIMIT)), math.max(-LIMIT, math.min(p.PosZ + z * step, LIMIT))
  tnx.state.x, tnx.state.z = p.PosX, p.PosZ
  local camera = self.state.camera.Transform
  camera.PosX, camera.PosZ = p.PosX, p.PosZ + CAMERA_BACK
end

-- heading is where the right stick leans, or else where the pointer's ray meets the ground.
function Player:heading()
  local x, z = tnx.input.axis("aim_x"), -tnx.input.axis("aim_y")
  if x == 0 and z == 0 then
    local pointer = tnx.input.pointer()
    local origin, dir = pointer.origin, pointer.dir
    local distance = dir.y < -0.01 and -origin.y / dir.y or 1000
    x, z = origin.x + dir.x * distance - self.Transform.PosX, origin.z + dir.z * distance - self.Transform.PosZ
  end
  return math.atan2(-x, -z)
end

function Player:shoot(heading)
  heading = heading + (self:random() - 0.5) * 0.2
  tnx.spawn("Shot", {
    Transform = { PosX = self.Transform.PosX, PosZ = self.Transform.PosZ },
    Velocity = { VelX = -math.sin(heading) * SHOT_SPEED, VelZ = -math.cos(heading) * SHOT_SPEED },
  })
  tnx.sound.play("sound/shot.wav", { volume = 0.3, pitch = 0.9 + self:random() / 5 })
end

function Player:nova()
  local p = self.Transform
  horde.blast(p.PosX, p.PosZ, NOVA_RADIUS, NOVA_DAMAGE, 2)
  for i = 1, 120 do
    local x, z = math.cos(i * math.pi / 60), math.sin(i * math.pi / 60)
    tnx.spawn("Spark", {
      VisualTransform = { PosX = p.PosX, PosZ = p.PosZ }, Color = { R = 0.4, G = 0.7 },
      Spark = { VelX = x * 2 * NOVA_RADIUS, VelY = 5, VelZ = z * 2 * NOVA_RADIUS, Life = 0.6 },
    })
  end
  tnx.sound.play("sound/burst.wav", { pitch = 0.6 })
end

function Player:pre_physics(dt)
  local pilot = self.Pilot
  self:move(dt)
  local heading = self:heading()
  self:set_rotation(heading)
  pilot.Reload, pilot.Charge = math.max(pilot.Reload - dt, 0), math.max(pilot.Charge - dt, 0)
  if pilot.Reload == 0 and tnx.input.down("fire") then
    pilot.Reload = RELOAD
    self:shoot(heading)
  end
  if pilot.Charge == 0 and tnx.input.pressed("nova") then
    pilot.Charge = tnx.settings.nova_seconds
    self:nova()
  end
end

function Player:suffer(seconds)
  local p, bites = self.Transform, 0
  for _, enemy in ipairs(tnx.near("Enemy", p.PosX, 0, p.PosZ, REACH + 1)) do
    local q, reach = enemy.Transform, REACH - 0.5 + enemy.Separation.Radius
    if enemy.Foe.Stun <= 0 and (q.PosX - p.PosX) ^ 2 + (q.PosZ - p.PosZ) ^ 2 <= reach ^ 2 then bites = bites + enemy.Foe.Bite end
  end
  if bites == 0 then return end
  tnx.sound.play("sound/hurt.wav", { volume = 0.6 })
  self.Pilot.Health = self.Pilot.Health - bites * seconds
  if self.Pilot.Health <= 0 then
    self:destroy()
    tnx.emit("fallen")
  end
end

return Player
