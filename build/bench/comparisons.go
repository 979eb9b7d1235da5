package main

import "fmt"

const (
	swarmSize = 100_000
	smallSize = 1000
	// floatTolerance allows for float32 arithmetic where tnx has float64, and
	// fixedTolerance for a step of 2^-16.
	floatTolerance, fixedTolerance = 1e-4, 5e-3
)

// A comparison asks how many times faster the subject is than the peer, for each
// entity. With no peer it only puts the subject in the field.
type comparison struct {
	name          string
	subject, peer *contestant
	// target is the least ratio wanted, or 0. One below 1 is a limit on slowness.
	target float64
}

func comparisons(w workshop) []comparison {
	var (
		noHistory = w.tnx("rollback off", "bench_swarm", swarmSize, swarmRule, "rollback=false")
		short     = w.tnx("8 frames", "bench_swarm", swarmSize, swarmRule)
		long      = w.tnx("128 frames", "bench_swarm", swarmSize, swarmRule, "temporal_frames=128")
		move      = w.tnx("built-in integrate, 8 frames", "bench_move", swarmSize, moveRule)
		two       = w.tnx("two workers", "bench_swarm", swarmSize, swarmRule, "workers=2")
		fixed     = w.tnx("Fixed32", "bench_swarm", swarmSize, swarmRule, "numeric=fixed")
		million   = w.tnx("1,000,000 entities", "bench_swarm", 1_000_000, swarmRule, "bench_swarm.count=1000000", "max_cached_entities=1200000")
		scalar    = w.tnx("width=scalar, 1,000 entities", "bench_swarm", smallSize, swarmRule, "width=scalar", "bench_swarm.count=1000")
		twins     = w.tnx("simd=off, rollback off", "bench_swarm", swarmSize, swarmRule, "simd=off", "rollback=false")
		twinsRing = w.tnx("simd=off, 8 frames", "bench_swarm", swarmSize, swarmRule, "simd=off")
		thinned   = w.tnx("99% destroyed, per original entity", "bench_swarm", swarmSize, swarmRule)
		types     = w.tnx("32 entity types", "bench_types", swarmSize, swarmRule, "bench_swarm.count=0")
		steer     = w.tnx("steering", "bench_steer", swarmSize, nil)
		steerSlow = w.tnx("steering, width=scalar, 1,000 entities", "bench_steer", smallSize, nil, "width=scalar", "bench_steer.count=1000")

		redoShort = w.rollback("redoing 7 ticks", 7, world.Redo)
		redoLong  = w.rollback("redoing 100 ticks", 100, world.Redo, "temporal_frames=128")
		correct   = w.rollback("correcting one entity 100 ticks back", 100, world.correctOne, "temporal_frames=128")

		plain = w.goLoop("plain Go loop", swarmRule, 0)
		ring  = w.goLoop("plain Go loop, ring of 8", swarmRule, 8)
	)
	fixed.tolerance = fixedTolerance
	thinned.start = func() (simulation, error) {
		full, err := w.world("bench_swarm")
		if err != nil {
			return nil, err
		}
		return full, full.thin(1024)
	}
	return []comparison{
		{"Lua swarm, rollback off", noHistory, plain, 1.5},
		{"Lua swarm, rollback off", noHistory, w.peer("EnTT group", swarmSize, swarmRule, w.enTT), 1},
		{"simd=off", twins, plain, 1.0 / 6},
		{"Lua swarm, 8 frames", short, ring, 2},
		{"Two workers", two, short, 1.5},
		{"Fixed32", fixed, short, 1 / 1.5},
		{"Redoing 7 ticks in full", redoShort, w.rollback("7 ordinary ticks, timed together", 7, world.runAsMany), 1 / 1.2},
		{"99% destroyed", thinned, short, 20},
		{"32 entity types", types, short, 0},
		{"Chunks of 256", w.tnx("chunks of 256", "bench_chunks", swarmSize, swarmRule, "bench_swarm.count=0"), short, 0},
		{"A tick rate of 500", w.tnx("500 Hz", "bench_swarm", swarmSize, nil, "tick_rate=500"), short, 0},
		{"Lua swarm, 8 frames", short, w.peer("LuaJIT on tables", swarmSize, swarmRule, w.luaJIT), 15},
		{"1,000,000 entities", million, short, 0.5},
		{"simd=off, 8 frames", twinsRing, ring, 1.0 / 6},
		{"Lua swarm, 128 frames", long, w.goLoop("plain Go loop, ring of 128", swarmRule, 128), 1.7},
		{"Redoing 100 ticks in full", redoLong, w.rollback("100 ordinary ticks, timed together", 100, world.runAsMany, "temporal_frames=128"), 1 / 1.2},
		{"Correcting one entity", correct, redoLong, 30},
		{"Built-in integrate, 8 frames", move, w.goLoop("plain Go move, ring of 8", moveRule, 8), 3},
		{"width=scalar", scalar, w.peer("gopher-lua on tables, 1,000 entities", smallSize, swarmRule, w.gopher), 1},
		{"Branch-heavy steering", steer, steerSlow, 0},
		{"Spawn and destroy", w.tnx("spawn_many, then destroy", "bench_churn", 2000, nil), nil, 0},
		{"Spawn and destroy", w.tnx("spawn, then destroy", "bench_churn", 2000, nil, "bench_churn.batched=false"), nil, 0},
	}
}

func (w workshop) tnx(name, mod string, entities int, r rule, set ...string) *contestant {
	return &contestant{name: "tnx, " + name, entities: entities, rule: r, tolerance: floatTolerance, start: func() (simulation, error) {
		started, err := w.world(mod, set...)
		if err != nil {
			return nil, err
		}
		return started, nil
	}}
}

// peer starts another implementation from the state that the swarm mod starts in.
func (w workshop) peer(name string, entities int, r rule, start func([]mote) (simulation, error)) *contestant {
	return &contestant{name: name, entities: entities, rule: r, tolerance: floatTolerance, start: func() (simulation, error) {
		source, err := w.world("bench_swarm", fmt.Sprintf("bench_swarm.count=%d", entities))
		if err != nil {
			return nil, err
		}
		motes, _ := source.motes() // A world can always be read.
		if err := source.close(); err != nil {
			return nil, err
		}
		return start(motes)
	}}
}

func (w workshop) goLoop(name string, r rule, frames int) *contestant {
	return w.peer(name, swarmSize, r, func(motes []mote) (simulation, error) { return newGoLoop(r, motes, frames), nil })
}
