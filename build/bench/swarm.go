package main

import "fmt"

const (
	swarmSize = 100_000
	smallSize = 1000
	// tunedRate is bench_swarm's tick rate, and defaultRate the engine's.
	tunedRate, defaultRate = 512, 128
	// floatTolerance allows for float32 arithmetic where tnx has float64, and
	// fixedTolerance for a step of 2^-16.
	floatTolerance, fixedTolerance = 1e-4, 5e-3
)

func swarmComparisons(w workshop) []comparison {
	var (
		noHistory = w.tnx("rollback off", "bench_swarm", swarmSize, swarmRule, "rollback=false")
		short     = w.tnx("8 frames", "bench_swarm", swarmSize, swarmRule)
		long      = w.tnx("128 frames", "bench_swarm", swarmSize, swarmRule, "temporal_frames=128")
		move      = w.tnx("built-in integrate, 8 frames", "bench_move", swarmSize, moveRule)
		two       = w.tnx("two workers", "bench_swarm", swarmSize, swarmRule, "workers=2")
		fixed     = w.tnx("Fixed32", "bench_swarm", swarmSize, swarmRule, "numeric=fixed")
		million   = w.tnx("1,000,000 entities", "bench_swarm", 1_000_000, swarmRule, "bench_swarm.count=1000000", "max_cached_entities=1200000")
		twins     = w.tnx("simd=off, rollback off", "bench_swarm", swarmSize, swarmRule, "simd=off", "rollback=false")
		twinsRing = w.tnx("simd=off, 8 frames", "bench_swarm", swarmSize, swarmRule, "simd=off")
		thinned   = w.tnx("99% destroyed, per original entity", "bench_swarm", swarmSize, swarmRule)
		types     = w.tnx("32 entity types", "bench_types", swarmSize, swarmRule, "bench_swarm.count=0")
		chunks    = w.tnx("chunks of the default size", "bench_chunks", swarmSize, swarmRule, "bench_swarm.count=0")
		untuned   = w.tnx("default chunks and tick rate", "bench_chunks", swarmSize, swarmRule, "bench_swarm.count=0", fmt.Sprint("tick_rate=", defaultRate))
		sixty     = w.tnx("60 Hz", "bench_swarm", swarmSize, swarmRule, "tick_rate=60")
		steer     = w.tnx("steering", "bench_steer", swarmSize, nil)
		steerSlow = w.tnx("steering, width=scalar, 1,000 entities", "bench_steer", smallSize, nil, "width=scalar", "bench_steer.count=1000")

		redoShort = w.rollback("redoing 7 ticks", 7, world.Redo)
		redoLong  = w.rollback("redoing 100 ticks", 100, world.Redo, "temporal_frames=128")
		correct   = w.rollback("correcting one entity 100 ticks back", 100, world.correctOne, "temporal_frames=128")

		plain = w.goLoop("plain Go loop", swarmRule, 0)
		ring  = w.goLoop("plain Go loop, ring of 8", swarmRule, 8)
	)
	fixed.tolerance, untuned.tickRate, sixty.tickRate = fixedTolerance, defaultRate, 60
	thinned.start = func() (simulation, error) {
		full, err := w.world("bench_swarm")
		if err != nil {
			return nil, err
		}
		return full, full.thin(1024)
	}
	return []comparison{
		{"swarm/luajit-default", untuned, w.peer("LuaJIT on tables, at the default tick rate", swarmSize, defaultRate, swarmRule, w.luaJIT), timesAsFast},
		{"swarm/luajit", short, w.peer("LuaJIT on tables", swarmSize, tunedRate, swarmRule, w.luaJIT), timesAsFast},
		{"swarm/go", noHistory, plain, timesAsFast},
		{"swarm/entt", noHistory, w.peer("EnTT group", swarmSize, tunedRate, swarmRule, w.enTT), timesAsFast},
		{"swarm/8-frames", short, ring, timesAsFast},
		{"swarm/128-frames", long, w.goLoop("plain Go loop, ring of 128", swarmRule, 128), timesAsFast},
		{"swarm/no-simd", twins, plain, timesAsFast},
		{"swarm/no-simd-8-frames", twinsRing, ring, timesAsFast},
		{"swarm/two-workers", two, short, timesAsFast},
		{"swarm/thinned", thinned, short, timesAsFast},
		{"swarm/integrate", move, w.goLoop("plain Go move, ring of 8", moveRule, 8), timesAsFast},
		{"swarm/steering", steer, steerSlow, timesAsFast},
		{"swarm/default-chunks", chunks, short, timesAsLong},
		{"swarm/60-hz", sixty, short, timesAsLong},
		{"swarm/32-types", types, short, timesAsLong},
		{"swarm/fixed", fixed, short, timesAsLong},
		{"swarm/million", million, short, timesAsLong},
		{"rollback/redo-7", redoShort, w.rollback("7 ordinary ticks, timed together", 7, world.runAsMany), timesAsLong},
		{"rollback/redo-100", redoLong, w.rollback("100 ordinary ticks, timed together", 100, world.runAsMany, "temporal_frames=128"), timesAsLong},
		{"rollback/correct", correct, redoLong, timesAsFast},
	}
}

func (w workshop) tnx(name, mod string, entities int, r rule, set ...string) *contestant {
	return &contestant{name: "tnx, " + name, entities: entities, rule: r, tickRate: tunedRate, tolerance: floatTolerance, start: func() (simulation, error) {
		started, err := w.world(mod, set...)
		if err != nil {
			return nil, err
		}
		return started, nil
	}}
}

// peer starts another implementation from the state that the swarm mod starts in.
func (w workshop) peer(name string, entities, tickRate int, r rule, start func(motes []mote, dt float64) (simulation, error)) *contestant {
	return &contestant{name: name, entities: entities, rule: r, tickRate: tickRate, tolerance: floatTolerance, start: func() (simulation, error) {
		source, err := w.world("bench_swarm", fmt.Sprintf("bench_swarm.count=%d", entities))
		if err != nil {
			return nil, err
		}
		motes, _ := source.motes() // A world can always be read.
		if err := source.close(); err != nil {
			return nil, err
		}
		return start(motes, 1/float64(tickRate))
	}}
}

func (w workshop) goLoop(name string, r rule, frames int) *contestant {
	return w.peer(name, swarmSize, tunedRate, r, func(motes []mote, dt float64) (simulation, error) {
		return newGoLoop(r, motes, dt, frames), nil
	})
}
