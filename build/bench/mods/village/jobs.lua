-- every task has a place, a duration and a finish(); needs map to tasks by name
local M = {}

local function add(inv, item, n)
	inv[item] = (inv[item] or 0) + n
	if inv[item] <= 0 then inv[item] = nil end
end

local function take(from, to, item, n)
	n = math.min(n, from[item] or 0)
	add(from, item, -n)
	add(to, item, n)
	return n > 0
end

local function gather(place, item)
	return { place = place, time = 1, finish = function(v) add(v.state.inventory, item, v:random(2, 4)) end }
end

local function craft(place, input, output)
	return { place = place, time = 1.5, finish = function(v, town)
		local inv = v.state.inventory
		if inv[input] or take(town.stock, inv, input, 2) then
			add(inv, input, -1)
			add(inv, output, 3)
		end
	end }
end

M.tasks = {
	work_farmer = gather("field", "wheat"),
	work_woodcutter = gather("forest", "wood"),
	work_miner = gather("mine", "ore"),
	work_baker = craft("bakery", "wheat", "bread"),
	work_smith = craft("forge", "ore", "tools"),
	deliver = { place = "store", time = 0.3, finish = function(v, town)
		for item, n in pairs(v.state.inventory) do
			add(town.stock, item, n)
			v.state.gold = v.state.gold + n * M.prices[item]
		end
		v.state.inventory = {}
	end },
	fix_hunger = { place = "store", time = 0.5, finish = function(v, town)
		local inv = v.state.inventory
		if inv.bread or take(town.stock, inv, "bread", 2) then
			add(inv, "bread", -1)
			v.state.needs.hunger = 0
		else
			v.state.needs.hunger = 40 -- scraps
		end
	end },
	fix_thirst = { place = "well", time = 0.3, finish = function(v) v.state.needs.thirst = 0 end },
	fix_sleep = { place = "home", time = 2, finish = function(v) v.state.needs.sleep = 0 end },
	fix_company = { place = "tavern", time = 1, finish = function(v)
		v.state.needs.company = 0
		v.state.gold = math.max(0, v.state.gold - 2)
	end },
}

M.prices = { wheat = 1, wood = 1, ore = 2, bread = 2, tools = 5 }
M.trades = { "farmer", "farmer", "woodcutter", "miner", "baker", "smith" }
M.places = { "field", "forest", "mine", "bakery", "forge", "store", "well", "home", "tavern" }

return M
