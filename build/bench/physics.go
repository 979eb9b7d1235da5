package main

import (
	"errors"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// nudgeOne gives one box of bench_bodies a new speed at a past tick, and redoes what that reaches.
func (w world) nudgeOne(at storage.Tick) error {
	box, _ := w.Store().Lookup(5001)
	velocityX := w.Definition(box.Type()).Components[2].Fields[0]
	before, err := w.Past(at, box.Handle(), velocityX)
	return errors.Join(err, w.Correct(at, box.Handle(), velocityX, schema.Value{Number: before.Number + 0.01}), w.Resimulate())
}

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
	piles := func(name string, set ...string) *contestant {
		c := w.tnx(name, "bench_bodies", 10_000, nil, append(set, "bench_bodies.scene=piles")...)
		c.warmUp = shortWarmUp
		return c
	}
	// Going back seven ticks is one "tick" of these.
	redo := func(name string, how func(world, storage.Tick) error) *contestant {
		return &contestant{name: "tnx, " + name, entities: 10_000 * 7, warmUp: 1, start: func() (simulation, error) {
			started, err := w.world("bench_bodies", "bench_bodies.scene=piles")
			if err != nil {
				return nil, err
			}
			_, err = started.advance(shortWarmUp)
			return rollback{started, func(from storage.Tick) error { return how(started, from) }, 7}, err
		}}
	}
	return []comparison{
		{"physics/spheres", gas, sparse, timesAsLong},
		{"physics/two-workers", piles("10,000 boxes in 1,000 piles, on two workers", "workers=2"), piles("10,000 boxes in 1,000 piles"), timesAsFast},
		{"physics/correct", redo("correcting one of 1,000 piles, 7 ticks back", world.nudgeOne), redo("redoing those ticks", world.Redo), timesAsFast},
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
