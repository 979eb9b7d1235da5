package main

// physicsComparisons counts a step or a search as one entity, where the whole is what matters.
func physicsComparisons(w workshop) []comparison {
	melee := func(name string, set ...string) *contestant {
		c := w.tnx(name, "melee", 10_000, nil, set...)
		c.warmUp = shortWarmUp
		return c
	}
	var (
		gas    = w.tnx("10,000 moving spheres", "bench_gas", 10_000, nil)
		boxes  = w.tnx("1,240 boxes, awake", "bench_pyramid", 1240, nil, "pyramid.layers=15")
		crowd  = w.tnx("tnx.near among 10,000, per call of 100", "bench_near", 100, nil)
		scan   = w.tnx("scanning 10,000 from Lua, per scan", "bench_near", 2, nil, "bench_near.seekers=2", "bench_near.scan=true")
		inline = melee("the nearest enemy, with options in the call")
		plain  = melee("the nearest of any team", "melee.ask=plain")
		sparse = w.tnx("1,000 moving spheres", "bench_gas", 1000, nil, "bench_gas.count=1000")
	)
	scan.warmUp = shortWarmUp
	return []comparison{
		{"physics/spheres", gas, sparse, timesAsLong},
		{"physics/bystanders", w.tnx("1,000 moving spheres and 100,000 others", "bench_gas", 1000, nil, "bench_gas.count=1000", "bench_gas.others=100000"), sparse, timesAsLong},
		{"physics/sleeping-spheres", w.tnx("10,000 sleeping spheres", "bench_gas", 10_000, nil, "bench_gas.speed=0"), gas, timesAsFast},
		{"physics/sleeping-boxes", w.tnx("1,240 boxes, asleep", "bench_pyramid", 1240, nil, "pyramid.layers=15", "bench_pyramid.restless=false"), boxes, timesAsFast},
		{"character/crowd", w.tnx("1,000 walking characters", "bench_characters", 1000, nil), sparse, timesAsLong},
		{"character/few", w.tnx("20 walking characters", "bench_characters", 20, nil, "bench_characters.count=20"), sparse, timesAsLong},
		{"nearby/near", crowd, scan, timesAsFast},
		{"nearby/options", inline, plain, timesAsLong},
		{"nearby/constant-options", melee("the nearest enemy, with options made once", "melee.ask=constant"), plain, timesAsLong},
		{"nearby/few-enemies", melee("the nearest of 10 enemies, at any distance", "melee.enemies=10", "melee.sight=1000"), inline, timesAsLong},
		{"nearby/many-teams", melee("the nearest of 100 enemies in 50 teams", "melee.enemies=100", "melee.teams=51", "melee.sight=1000"), inline, timesAsLong},
		{"nearby/separate", w.tnx("separate, 10,000 steered into a crowd", "bench_crowd", 10_000, nil), nil, timesAsFast},
	}
}
