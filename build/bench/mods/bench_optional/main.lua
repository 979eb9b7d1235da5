local Game, all, settings = {}, {}, tnx.settings

function Game:on_start()
  for i = 1, settings.count do
    all[i] = tnx.spawn(settings.type)
    local place = settings.scattered and math.random() or i / settings.count
    if place < settings.share then all[i]:add("Burning") end
  end
end

function Game:update()
  if settings.others == "write" then
    for i, e in ipairs(all) do e.Health.HP = i end
  elseif settings.others == "toggle" and tnx.tick % 2 == 1 then
    for _, e in ipairs(all) do e:add("Frozen") end
  elseif settings.others == "toggle" then
    for _, e in ipairs(all) do e:remove("Frozen") end
  end
end

return Game
