package main

// feelComparisons sets animated sprites and particles against as many sprites that only move.
func feelComparisons(w workshop) []comparison {
	const count, lifetime = 50_000, 128
	with := func(name, entity string) *contestant {
		c := w.tnx(name, "bench_feel", count, nil, "bench_feel.type="+entity)
		c.warmUp = lifetime
		return c
	}
	still := with("50,000 moving sprites", "Still")
	return []comparison{
		{"feel/animation", with("those, each with a clip at its own speed", "Animated"), still, timesAsLong},
		{"feel/particles", with("50,000 particles that live for a second", "Fountain"), still, timesAsLong},
	}
}
