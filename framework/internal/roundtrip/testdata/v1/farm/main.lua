local Farm = {}

tnx.state.flock = { eggs = 0 }
tnx.state.unstarted = true
local flock, luck, visits = tnx.state.flock, math.random(1000), tnx.profile.get("visits") or 0

local function hatch(self)
  local hen = tnx.spawn("Hen", { Pedigree = { Born = tnx.tick }, Bird = { Called = "hen " .. tnx.tick % 5 } })
  hen.Bird.Friend, self.youngest = self.youngest, hen
  flock[hen] = tnx.tick
end

function Farm:on_start()
  self.unstarted, self.same, flock.farm = nil, flock, tnx.state
  self.feeds, self.steered, self.visits = 0, 0, visits
  for _ = 1, tnx.settings.hens do hatch(self) end
end

function Farm:update()
  if tnx.input.pressed("feed") then self.feeds = self.feeds + 1 end
  self.steered = self.steered + tnx.input.axis("steer", 2)
  self.luck, self.motto, self.time = luck, tnx.settings.motto, tnx.time
  tnx.profile.set("eggs", flock.eggs)
  tnx.pause(tnx.tick % 16 >= 13)
  if math.random() < 0.6 then hatch(self) end
end

return Farm
