package rollback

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

// Once reports whether an output of the current tick has not been delivered by an earlier run of it.
func (h *History) Once(key string) bool {
	if !h.inTick && !h.outputs.publishing {
		return true
	}
	o, tick := &h.outputs, h.Tick()
	if o.delivered == nil {
		o.delivered, o.asked = make([]deliveries, h.world.Store.Frames(storage.Temporal)+1), map[uint64]int{}
	}
	d := &o.delivered[int(tick)%len(o.delivered)]
	if d.tick != tick || d.counts == nil {
		*d = deliveries{tick, map[uint64]int{}}
	}
	hash := xxhash.Sum64String(key)
	o.asked[hash]++
	if o.asked[hash] <= d.counts[hash] {
		return false
	}
	d.counts[hash]++
	return true
}
