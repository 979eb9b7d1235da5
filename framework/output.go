package framework

import (
	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/storage"
)

// outputs remembers what each kept tick has delivered to the world outside.
type outputs struct {
	delivered []deliveries // at tick % len
	// asked counts the requests of this attempt at the current tick.
	asked map[uint64]int
	// publishing is set during OnPublish, which counts as part of its tick.
	publishing bool
}

type deliveries struct {
	tick   storage.Tick
	counts map[uint64]int
}

// Once reports whether an output of the current tick, such as a sound or a line of the
// log, should be delivered. It is false for one that an earlier run of the same tick
// has delivered, and true for one that only the redone tick produces. Outputs are told
// apart by a key that describes them, and equal ones by counting.
func (a *App) Once(key string) bool {
	if !a.inTick && !a.outputs.publishing {
		return true
	}
	o, tick := &a.outputs, a.Tick()
	if o.delivered == nil {
		o.delivered, o.asked = make([]deliveries, len(a.timeline.past)), map[uint64]int{}
	}
	d := &o.delivered[int(tick)%len(o.delivered)]
	if d.tick != tick || d.counts == nil {
		*d = deliveries{tick, map[uint64]int{}}
	}
	hash := xxhash.Sum64String(key)
	if o.asked[hash]++; o.asked[hash] <= d.counts[hash] {
		return false
	}
	d.counts[hash]++
	return true
}
