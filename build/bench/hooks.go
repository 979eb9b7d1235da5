package main

// hookSize is the count in bench_hooks.
const hookSize = 60_000

// hookComparisons prices ordinary constructs, in updates of one entity by a small wide hook.
func hookComparisons(w workshop) []comparison {
	hook := func(name, entityType string) *contestant {
		c := w.tnx(name, "bench_hooks", hookSize, nil, "bench_hooks.type="+entityType)
		c.warmUp = shortWarmUp
		return c
	}
	plain := hook("a small wide hook", "Mover")
	return []comparison{
		{"hook/print", hook("the hook with a print that is never reached", "Printer"), plain, timesAsLong},
		{"hook/input", hook("the hook with a tnx.input call", "Booster"), plain, timesAsLong},
		{"hook/rare-spawn", hook("the hook with a tnx.spawn that one in 60,000 takes", "Spawner"), plain, timesAsLong},
		{"hook/state-index", hook("the hook with tnx.state.list[computed index]", "Reader"), plain, timesAsLong},
		{"hook/data", hook("the hook with tnx.data.kinds[enum field].speed", "DataReader"), hook("the same with a constant table", "TableReader"), timesAsLong},
		{"spawn/single", w.tnx("spawn, then destroy", "bench_churn", 2000, nil, "bench_churn.batched=false"), plain, timesAsLong},
		{"spawn/many", w.tnx("spawn_many, then destroy", "bench_churn", 2000, nil), plain, timesAsLong},
	}
}
