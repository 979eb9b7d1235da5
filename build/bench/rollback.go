package main

import (
	"errors"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A rollback is a world whose "tick" is going back some ticks and returning to the present.
type rollback struct {
	world
	redo func(from storage.Tick) error
	back storage.Tick
}

func (r rollback) advance(times int) ([]time.Duration, error) {
	return timed(times, func() error { return r.redo(r.Tick() - r.back) })
}

// rollback enters the swarm, with a time for each entity in each tick that is gone back over.
func (w workshop) rollback(name string, back int, redo func(world, storage.Tick) error, set ...string) *contestant {
	return &contestant{name: "tnx, " + name, entities: swarmSize * back, warmUp: minTicks, start: func() (simulation, error) {
		started, err := w.world("bench_swarm", set...)
		if err != nil {
			return nil, err
		}
		_, err = started.advance(checkedTicks)
		return rollback{started, func(from storage.Tick) error { return redo(started, from) }, storage.Tick(back)}, err
	}}
}

// runAsMany is the peer of a redo: as many new ticks. The median of single ticks would
// leave out interruptions that any long run has.
func (w world) runAsMany(from storage.Tick) error {
	_, err := w.advance(int(w.Tick() - from))
	return err
}

// correctOne gives one mote a new speed at a past tick, and checks that this reached the present.
func (w world) correctOne(at storage.Tick) error {
	mote, _ := w.Store().Lookup(swarmSize / 2)
	velocityX := w.Definition(mote.Type()).Components[1].Fields[0]
	row := mote.Type().Row(framework.FieldID(velocityX))
	before := mote.Get(row)
	if err := errors.Join(w.Correct(at, mote.Handle(), velocityX, schema.Value{Number: -before}), w.Resimulate()); err != nil {
		return err
	}
	if mote.Get(row)*before >= 0 {
		return errors.New("the correction did not reach the present")
	}
	return nil
}
