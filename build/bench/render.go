package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tnxrun/tnx/plugins/render"
)

func renderComparisons(w workshop) []comparison {
	all, alone := w.handoff("all moving", swarmSize), w.tnx("the bundled swarm", "swarm", swarmSize, nil)
	return []comparison{
		{"draw/tenth-moving", w.handoff("a tenth moving", swarmSize/10), all, timesAsFast},
		{"draw/nothing-moving", w.handoff("nothing moving", 0), all, timesAsFast},
		{"draw/reader", w.watched("a reader at 60 Hz", time.Second/60), alone, timesAsLong},
		{"draw/restless-reader", w.watched("a reader that never rests", 0), alone, timesAsLong},
	}
}

// A handoff times what a renderer does on the CPU to prepare a frame's uploads, and not the tick.
type handoff struct {
	world
	plugin *render.Plugin
	moving int
}

func (w workshop) handoff(name string, moving int) *contestant {
	return &contestant{name: "preparing a frame, " + name, entities: swarmSize, start: func() (_ simulation, err error) {
		h := handoff{plugin: &render.Plugin{Watched: true}, moving: moving}
		h.world, err = w.worldWith(h.plugin, "bench_drawn", fmt.Sprint("bench_drawn.moving=", moving))
		if err != nil {
			return nil, err
		}
		h.plugin.Scene().Sync()
		return h, nil
	}}
}

// advance also checks that exactly what moves is uploaded.
func (h handoff) advance(frames int) (times []time.Duration, err error) {
	for range frames {
		if err := h.Step(); err != nil {
			return nil, err
		}
		scene, began, uploaded := h.plugin.Scene(), time.Now(), 0
		scene.Sync()
		times = append(times, time.Since(began))
		for _, span := range scene.Changed {
			uploaded += span.End - span.First
		}
		if uploaded != h.moving {
			return nil, fmt.Errorf("%d instances are uploaded, and %d move", uploaded, h.moving)
		}
	}
	return times, nil
}

// A watched world is read by another goroutine during its turns.
type watched struct {
	world
	plugin   *render.Plugin
	interval time.Duration
	next     time.Time
}

func (w workshop) watched(name string, interval time.Duration) *contestant {
	return &contestant{name: "tnx, the bundled swarm and " + name, entities: swarmSize, start: func() (_ simulation, err error) {
		v := &watched{plugin: &render.Plugin{Watched: true}, interval: interval}
		v.world, err = w.worldWith(v.plugin, "swarm")
		if err != nil {
			return nil, err
		}
		return v, nil
	}}
}

func (v *watched) advance(ticks int) ([]time.Duration, error) {
	var done atomic.Bool
	var reader sync.WaitGroup
	defer reader.Wait()
	defer done.Store(true)
	reader.Go(func() {
		for !done.Load() {
			if wait := time.Until(v.next); wait > 0 {
				time.Sleep(min(wait, 200*time.Microsecond))
				continue
			}
			v.next = time.Now().Add(v.interval)
			v.plugin.Scene().Sync()
		}
	})
	return v.world.advance(ticks)
}
