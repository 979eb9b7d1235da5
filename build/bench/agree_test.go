package main

import (
	"errors"
	"slices"
	"testing"
)

func TestTheCheckRefusesAnotherRule(t *testing.T) {
	start := slices.Repeat([]mote{{0, 1, 0, 1, 0.5, 2, 100}}, 100)
	for name, c := range map[string]struct {
		rule rule
		ok   bool
	}{"the same": {swarmRule, true}, "another": {moveRule, false}} {
		entrant := contestant{rule: swarmRule, tickRate: tunedRate, tolerance: fixedTolerance, simulation: newGoLoop(c.rule, start, 1.0/tunedRate, 8)}
		if err := entrant.check(); (err == nil) != c.ok {
			t.Errorf("%s rule: got %v", name, err)
		}
	}
}

func TestTheModsComputeWhatTheGoLoopsDo(t *testing.T) {
	w := workshop{dir: "."}
	var f field
	err := f.enter(
		w.tnx("swarm", "bench_swarm", smallSize, swarmRule, "bench_swarm.count=1000"),
		w.tnx("move", "bench_move", swarmSize, moveRule),
		w.peer("LuaJIT", 50, defaultRate, swarmRule, w.luaJIT),
	)
	if closeErr := f.close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr)
	}
}

func TestEachGoSystemComputesWhatTheGoLoopDoes(t *testing.T) {
	comparisons := pluginComparisons(workshop{dir: "."})
	entrants := []*contestant{comparisons[0].peer}
	for _, c := range comparisons {
		entrants = append(entrants, c.subject)
	}
	for _, c := range entrants {
		var err error
		c.simulation, err = c.start()
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(c.simulation.(world).thin(100), c.check(), c.simulation.close()); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}
