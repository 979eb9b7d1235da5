local jobs = require "jobs"
local V = {}

local RATES = { hunger = 4, thirst = 5, sleep = 2, company = 3 }

local function carried(inv)
	local total = 0
	for _, n in pairs(inv) do total = total + n end
	return total
end

function V:on_spawn()
	local s = self.state
	s.trade = jobs.trades[self:random(#jobs.trades)]
	s.inventory = { bread = self:random(1, 4) }
	s.needs = {}
	for need in pairs(RATES) do s.needs[need] = self:random(0, 80) end
	s.gold, s.progress, s.mood = 10, 0, "content"
end

function V:choose(worst, level)
	if level > 75 then return "fix_" .. worst end
	if carried(self.state.inventory) >= 8 then return "deliver" end
	return "work_" .. self.state.trade
end

function V:walk_to(spot, dt)
	local t = self.Transform
	local dx, dz = spot.x - t.PosX, spot.z - t.PosZ
	local d = math.sqrt(dx ^ 2 + dz ^ 2)
	if d < 1 then return true end
	local speed = 7 - math.min(carried(self.state.inventory), 10) * 0.2
	t.PosX = t.PosX + dx / d * speed * dt
	t.PosZ = t.PosZ + dz / d * speed * dt
end

function V:update(dt)
	local s, town = self.state, tnx.state.towns[self.Site.Village]
	local worst, level = nil, -1
	for need, rate in pairs(RATES) do
		s.needs[need] = math.min(100, s.needs[need] + rate * dt)
		if s.needs[need] > level then worst, level = need, s.needs[need] end
	end
	s.mood = level > 90 and "miserable" or level > 60 and "grumpy" or "content"
	s.task = s.task or self:choose(worst, level)

	local task = jobs.tasks[s.task]
	if self:walk_to(town.places[task.place], dt) then
		s.progress = s.progress + (s.mood == "miserable" and dt / 2 or dt)
		if s.progress >= task.time then
			task.finish(self, town)
			town.done[s.task] = (town.done[s.task] or 0) + 1
			s.task, s.progress = nil, 0
		end
	end
end

return V
