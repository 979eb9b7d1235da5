package main

// modelComparisons sets the tick of animated models against that of as many cubes. All of them move.
func modelComparisons(w workshop) []comparison {
	const count = 1000
	with := func(name, entity string) *contestant {
		return w.tnx(name, "bench_models", count, nil, "bench_models.type="+entity)
	}
	cubes := with("1,000 moving cubes", "Cube")
	return []comparison{
		{"models/animation", with("as many skinned models, each with a clip at its own speed", "Character"), cubes, timesAsLong},
		{"models/bones", with("those, each with a child that follows a bone", "Armed"), cubes, timesAsLong},
	}
}
