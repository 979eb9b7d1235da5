package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
)

// A pair is two bodies, the earlier first.
type pair struct{ a, b *body }

func ordered(a, b *body) pair {
	if a.rank < b.rank {
		return pair{a, b}
	}
	return pair{b, a}
}

func byPair(p, q pair) int {
	if p.a != q.a {
		return byRank(p.a, q.a)
	}
	return byRank(p.b, q.b)
}

// findPairs launches the awake bodies, and lists in order the pairs whose reaches meet. Those
// that they hold up or run into wake, and follow as another wave. Which bodies wake does
// not depend on the order in which they are found.
func (w *world) findPairs() error {
	const batch = 64
	w.pairs = w.pairs[:0]
	for first := 0; first < len(w.awake); {
		end := first
		for ; end < len(w.awake); end++ {
			w.fetchBody(end)
			b := w.awake[end]
			b.launch(w.gravity, w.dt)
			w.place(b)
			w.wakeSupported(b)
		}
		if w.jammed != nil {
			return w.crowded(w.jammed)
		}
		for i := first; i < end; i += batch {
			w.pairUp(i, min(i+batch, end), first > 0)
			if len(w.pairs) > w.contactLimit() {
				return w.crowded(w.awake[i])
			}
		}
		first = end
	}
	if w.disordered {
		slices.SortFunc(w.awake, byRank)
		w.disordered = false
	}
	slices.SortFunc(w.pairs, byPair)
	w.pairs = slices.Compact(w.pairs)
	return nil
}

// pairUp lists the pairs of a range of w.awake. It leaves a pair of awake bodies to the earlier,
// unless that may have looked before the later was launched.
func (w *world) pairUp(first, end int, late bool) {
	found, count := w.pairs, len(w.pairs)
	for i := first; i < end; i++ {
		w.fetchNeighbours(i)
		b := w.awake[i]
		found = slices.Grow(found[:count], len(b.neighbours))[:count+len(b.neighbours)]
		for _, n := range b.neighbours {
			found[count] = pair{b, n.body}
			if b.reach.Overlaps(&n.reach) {
				count++
			}
		}
	}
	var m shape.Manifold
	found, w.pairs = found[len(w.pairs):count], found[:len(w.pairs)]
	for _, p := range found {
		b, other := p.a, p.b
		if other.awake && other.rank < b.rank && !late || other.page == nil {
			continue
		}
		w.pairs = append(w.pairs, ordered(b, other))
		if !other.awake && other.pushable() && !b.trigger && collide(&m, b, other) {
			w.wake(other)
		}
	}
}
