package physics

import "github.com/tnxrun/tnx/storage/prefetch"

// Each pass over a large world finds its bodies gone from the CPU's cache, and branches too much for the
// CPU to run ahead. So a pass that is at some index prefetches for later ones, in stages: a body from
// furthest ahead, then one of its lists, and then what that list points to.
const (
	lookAhead = 4
	// cachedBodies is about as many as a second-level cache holds. Prefetching slows a smaller world.
	cachedBodies = 2000
	// A floor has more edges than are worth fetching.
	mostEdgesFetched = 16
)

func (s *awakeSet) outgrowsCache() bool { return len(s.list) > cachedBodies }

// prefetchBody is for a pass that reads only the bodies.
func prefetchBody(list []*body, at int) {
	if next := at + 2*lookAhead; next < len(list) {
		prefetch.Value(list[next])
	}
}

// prefetchNeighbours is for a pass that reads the bodies' neighbours.
func prefetchNeighbours(list []*body, at int) {
	if at+3*lookAhead >= len(list) {
		return
	}
	prefetch.Value(&list[at+3*lookAhead].Node)
	prefetch.Head(list[at+2*lookAhead].Neighbours())
	for _, n := range list[at+lookAhead].Neighbours() {
		prefetch.Value(n)
	}
}

// prefetchContacts is for a pass that reads the bodies and their cached contacts. The list may have gaps.
func prefetchContacts(list []*body, at int) {
	if at+3*lookAhead >= len(list) {
		return
	}
	if b := list[at+3*lookAhead]; b != nil {
		prefetch.Value(b)
	}
	if b := list[at+2*lookAhead]; b != nil {
		prefetch.Head(b.edges)
	}
	if b := list[at+lookAhead]; b != nil {
		b.prefetchCached()
	}
}

// prefetchPairs is for a pass that reads each pair's bodies and its cached contact.
func prefetchPairs(pairs []pair, at int) {
	if at+3*lookAhead >= len(pairs) {
		return
	}
	// Pairs are in order, so most have the first body of the one before.
	fresh := func(i int) bool { return pairs[i].a != pairs[i-1].a }
	prefetch.Value(pairs[at+3*lookAhead].b)
	if i := at + 3*lookAhead; fresh(i) {
		prefetch.Value(pairs[i].a)
	}
	if i := at + 2*lookAhead; fresh(i) {
		prefetch.Head(pairs[i].a.edges)
	}
	if i := at + lookAhead; fresh(i) {
		pairs[i].a.prefetchCached()
	}
}

func (b *body) prefetchCached() {
	for _, t := range b.edges[:min(len(b.edges), mostEdgesFetched)] {
		prefetch.Value(t.cachedContact)
	}
}
