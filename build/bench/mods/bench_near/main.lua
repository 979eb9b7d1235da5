local Game = {}

function Game:on_start()
  local across = { min = -80, max = 80 }
  tnx.spawn_many("Seeker", tnx.settings.seekers, { Transform = { PosX = across, PosZ = across } })
  local seeker = tnx.first("Seeker")
  assert(#seeker:scan() > 0 and #seeker:scan() == #seeker:search(), "the scan and the index disagree")
end

return Game
