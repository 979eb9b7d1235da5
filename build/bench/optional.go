package main

// optionalComparisons sets an optional component against a required one, and adding and removing it against a write.
func optionalComparisons(w workshop) []comparison {
	const count = 100_000
	with := func(name string, set ...string) *contestant {
		for i := range set {
			set[i] = "bench_optional." + set[i]
		}
		c := w.tnx(name, "bench_optional", count, nil, set...)
		c.warmUp = shortWarmUp
		return c
	}
	required := with("a system over a required component", "type=Torch")
	return []comparison{
		{"optional/half", with("the system, where a scattered half have it", "share=0.5"), required, timesAsLong},
		{"optional/few", with("the system, where 1% in a few chunks have it", "share=0.01", "scattered=false"), required, timesAsLong},
		{"optional/toggle-wide", with("add or remove on self", "type=Toggler"), with("a write to self", "type=Writer"), timesAsLong},
		{"optional/toggle-other", with("add or remove in a loop", "others=toggle"), with("a write in a loop", "others=write"), timesAsLong},
	}
}
