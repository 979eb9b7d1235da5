local jobs = require "jobs"
local G = {}

function G:on_start()
	self.towns = {}
	for i = 1, tnx.settings.villages do
		local cx, cz, places = i % 6 * 50, math.floor(i / 6) * 50, {}
		for _, name in ipairs(jobs.places) do
			places[name] = { x = cx + math.random(-7, 7), z = cz + math.random(-7, 7) }
		end
		self.towns[i] = { places = places, stock = { bread = 100, wheat = 100, ore = 50 }, done = {} }
		for _ = 1, tnx.settings.people do
			tnx.spawn("Villager", {
				Transform = { PosX = cx + math.random(-9, 9), PosZ = cz + math.random(-9, 9) },
				Site = { Village = i },
			})
		end
	end
end

function G:update()
	if tnx.tick % 20 ~= 0 then return end
	for _, town in ipairs(self.towns) do -- things spoil
		for item, n in pairs(town.stock) do town.stock[item] = math.ceil(n * 0.97) end
	end
end

return G
