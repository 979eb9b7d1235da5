local Main, settings = {}, tnx.settings

local function parentOf(child)
  if settings.order == "shuffled" then return math.random(settings.parents) end
  if settings.order == "dealt" then return child % settings.parents + 1 end
  return math.floor(child * settings.parents / settings.children) + 1
end

local parents = {}

function Main:on_start()
  for i = 1, settings.parents do
    parents[i] = tnx.spawn(settings.moving and "Rover" or "Post")
  end
  for child = 0, settings.children - 1 do
    tnx.spawn("Part", { Parent = { Entity = parents[parentOf(child)] } })
  end
end

function Main:update()
  for _ = 1, settings.replaced do
    local i = math.random(settings.parents)
    parents[i]:destroy()
    parents[i] = tnx.spawn("Rover")
    tnx.spawn("Part", { Parent = { Entity = parents[i] } })
  end
end

return Main
