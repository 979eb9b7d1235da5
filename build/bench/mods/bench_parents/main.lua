local Main, settings = {}, tnx.settings

local function parentOf(child)
  if settings.order == "shuffled" then return math.random(settings.parents) end
  if settings.order == "dealt" then return child % settings.parents + 1 end
  return math.floor(child * settings.parents / settings.children) + 1
end

function Main:on_start()
  local parents = {}
  for i = 1, settings.parents do
    parents[i] = tnx.spawn(settings.moving and "Rover" or "Post")
  end
  for child = 0, settings.children - 1 do
    tnx.spawn("Part", { Parent = { Entity = parents[parentOf(child)] } })
  end
end

return Main
