-- What is only seen and heard. Online, the engine shows each once, however often its tick is redone.
local field, pilots = require("field"), require("pilots")
local effects = {}

function effects.color(pilot)
  local color = pilots[pilot].color
  return { R = color[1], G = color[2], B = color[3] }
end

function effects.sound(path, source, volume)
  tnx.sound.play(path, { volume = volume, pan = field.clamp(source.Transform.PosX / field.HALF_WIDTH, 1) * 0.6 })
end

function effects.sparks(source, count, speed)
  local p, spread = source.Transform, { min = -speed, max = speed }
  tnx.spawn_many("Spark", count, {
    VisualTransform = { PosX = p.PosX, PosY = p.PosY },
    Color = effects.color(source.Owner.Pilot),
    Scale = { ScaleX = 0.6, ScaleY = 0.6 },
    Spark = { VelX = spread, VelY = spread, Fade = { min = 1.2, max = 3 } },
  })
end

function effects.blast(source, radius)
  local p = source.Transform
  tnx.spawn("Spark", {
    VisualTransform = { PosX = p.PosX, PosY = p.PosY, PosZ = 0.8 },
    Color = effects.color(source.Owner.Pilot),
    Scale = { ScaleX = 2 * radius, ScaleY = 2 * radius },
    Spark = { Growth = 6 * radius, Fade = 2.5 },
  })
  effects.sparks(source, 40, 5 * radius)
  effects.sound("sound/blast.wav", source, 0.8)
end

return effects
