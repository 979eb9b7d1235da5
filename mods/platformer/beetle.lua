-- Walks until it comes to a wall, a ledge or the end of its beat, and turns round.

---@class Beetle
local Beetle = {}
local SPEED, BEAT = 2, 4

function Beetle:on_spawn() self.state.way, self.state.home = -1, self.Transform.PosX end

function Beetle:pre_physics()
  local c, p, state = self.Character, self.Transform, self.state
  local at_ledge = c.Grounded and not tnx.map.solid(p.PosX + state.way * 0.5, p.PosY - 0.6)
  local too_far = (p.PosX - state.home) * state.way > BEAT
  if at_ledge or too_far or c.WallX * state.way < 0 then state.way = -state.way end
  c.VelX = state.beaten and 0 or state.way * SPEED
  self.Scale.ScaleX = state.way
end

function Beetle:on_beaten() tnx.animation.play(self, "flat") end
function Beetle:on_animation_end() self:destroy() end

return Beetle
