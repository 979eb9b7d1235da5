local Brick = {}

function Brick:on_spawn()
  self.MeshRef.Frame = self.Brick.Hits - 1
end

function Brick:hit()
  local brick, p, color = self.Brick, self.Transform, self.Color
  tnx.sound.play("sound/brick.wav", { pitch = 1 / brick.Hits + p.PosY / 20 })
  brick.Hits = brick.Hits - 1
  self.MeshRef.Frame = math.max(brick.Hits - 1, 0)
  if brick.Hits > 0 then return end

  tnx.spawn_many("Chip", 14, {
    VisualTransform = { PosX = { min = p.PosX - 1, max = p.PosX + 1 }, PosY = p.PosY },
    Color = { R = color.R, G = color.G, B = color.B },
  })
  if brick.Prize then tnx.spawn("Capsule", { Transform = { PosX = p.PosX, PosY = p.PosY } }) end
  self:destroy()
  tnx.emit("broken", brick.Worth)
end

return Brick
