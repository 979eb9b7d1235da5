package main

import (
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/storage"
)

// lateBy is how many ticks a correction goes back: a round trip of 100 ms at 60 Hz, with its jitter.
const lateBy = 8

// A laggard is an online world whose "tick" is a correction, after some ticks that are not timed.
type laggard struct {
	world
	correct func(world) error
}

func (l laggard) advance(times int) (spent []time.Duration, err error) {
	for i := 0; i < times && err == nil; i++ {
		var one []time.Duration
		_, err = l.world.advance(lateBy)
		if err == nil {
			one, err = timed(1, func() error { return l.correct(l.world) })
		}
		spent = append(spent, one...)
	}
	return spent, err
}

// A stride is a world whose "tick" is several.
type stride struct {
	world
	ticks storage.Tick
}

func (s stride) advance(times int) ([]time.Duration, error) {
	return timed(times, func() error { return s.runAsMany(s.Tick() - s.ticks) })
}

// lateInputComparisons prices a correction online in plain ticks.
func lateInputComparisons(w workshop) []comparison {
	online := func(name, mod string, entities int, play func(world) simulation) *contestant {
		return &contestant{name: "tnx, " + name, entities: entities, warmUp: minTicks, start: func() (simulation, error) {
			options := w.options(&render.Plugin{}, mod)
			options.Online = true
			app, err := framework.New(options)
			if err != nil {
				return nil, err
			}
			return play(world{app}), app.Start()
		}}
	}
	const soldiers = 10_000
	offline := &contestant{name: "tnx, a plain tick of skirmish, offline", entities: soldiers * lateBy, warmUp: minTicks, start: func() (simulation, error) {
		started, err := w.world("skirmish")
		return stride{started, lateBy}, err
	}}
	plain := online("a plain tick of skirmish, online", "skirmish", soldiers*lateBy, func(w world) simulation { return stride{w, lateBy} })
	redoing := online("redoing 8 ticks of skirmish", "skirmish", soldiers, func(w world) simulation { return laggard{w, world.redoLast} })
	late := online("one player's input, 8 ticks late, in the swarm", "bench_players", swarmSize, func(w world) simulation { return laggard{w, world.changeInput} })
	return []comparison{
		{"late/skirmish", redoing, plain, timesAsLong},
		{"late/skirmish-offline", redoing, offline, timesAsLong},
		{"late/swarm", late, w.tnx("a plain tick of that", "bench_players", swarmSize, nil), timesAsLong},
	}
}

func (w world) redoLast() error { return w.Redo(w.Tick() - lateBy) }

func (w world) changeInput() error {
	const player, control = 2, "bench_players:run"
	first := w.Tick() - lateBy + 1
	if err := w.SetInput(first, player, framework.Controls{control: 1 - w.Input(first, player)[control]}); err != nil {
		return err
	}
	return w.Resimulate()
}
