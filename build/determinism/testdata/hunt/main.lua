local Game = {}
local input = tnx.input

local function pick(kind)
  local n = math.random(math.max(tnx.count(kind), 1))
  for e in tnx.each(kind) do
    n = n - 1
    if n == 0 then return e end
  end
end

function Game:on_start()
  self.ages = {}
  self:on_scene()
end

function Game:on_scene()
  tnx.spawn_many("Deer", 40)
  self.hounds = { tnx.spawn("Hound", { Chase = { Player = 1 } }), tnx.spawn("Hound", { Chase = { Player = 2 } }) }
  self:every(0.37, "restock")
end

function Game:restock()
  tnx.spawn_many("Deer", 3)
  local rock = pick("Rock")
  self.height = rock.Transform.PosY + rock:random()
end

function Game:on_lost(age)
  table.insert(self.ages, age)
  if #self.ages > 5 then table.remove(self.ages, 1) end
  tnx.profile.set("lost", (tnx.profile.get("lost") or 0) + 1)
end

-- Between two sweeps of the leaves, so that one which wakes here has some to catch up.
function Game:pre_physics()
  for player, hound in ipairs(self.hounds) do
    if input.pressed("fire", player) then
      local deer, leaf = hound.Chase.Target or pick("Deer"), pick("Leaf")
      hound.Chase.Target = deer
      if deer and deer:alive() then deer:hit() end
      leaf.Velocity.VelX = leaf.Velocity.VelZ + input.axis("steer", player) + leaf:random()
      print("fire", player)
    end
  end
  if input.pressed("gust") then self.wind = input.axis("steer") * 5 end
end

function Game:update()
  if input.pressed("menu") then tnx.pause(true) end
  if input.released("menu") then tnx.pause(false) end
  if input.pressed("menu", 2) then tnx.load_scene("valley") end
end

return Game
