package physics

import "github.com/tnxrun/tnx/storage/prefetch"

// Each pass of a large world finds its bodies gone from the cache, and branches too much for
// the CPU to run ahead. So a pass that is at some index fetches for a later one.
const (
	lookAhead = 6
	// cachedBodies is about as many as a second-level cache holds. Fetching slows a smaller world.
	cachedBodies = 2000
)

func (w *world) outgrowsCache() bool { return len(w.awake) > cachedBodies }

func (w *world) fetchBody(at int) {
	if next := at + lookAhead; w.outgrowsCache() && next < len(w.awake) {
		prefetch.Value(w.awake[next])
	}
}

// fetchNeighbours fetches a list from further ahead, and then what an earlier list points to.
func (w *world) fetchNeighbours(at int) {
	if next := at + lookAhead; w.outgrowsCache() && next+lookAhead < len(w.awake) {
		prefetch.Value(&w.awake[next+lookAhead].few)
		for _, n := range w.awake[next].neighbours {
			prefetch.Value(n)
		}
	}
}

func (w *world) fetchPair(at int) {
	if next := at + lookAhead; w.outgrowsCache() && next < len(w.pairs) {
		prefetch.Value(w.pairs[next].a)
		prefetch.Value(w.pairs[next].b)
	}
}
