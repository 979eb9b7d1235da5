package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
)

// A pair is two bodies, the earlier first.
type pair struct{ a, b *body }

func ordered(a, b *body) pair {
	if a.Rank < b.Rank {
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

// A pairFinder lists the pairs of bodies whose swept bounds overlap.
type pairFinder struct {
	pairs    []pair
	manifold shape.Manifold
	scratch  shape.Scratch
}

// find predicts the awake bodies' motion, and returns their pairs in order. Sleepers that they hold
// up or run into wake, and follow as another wave. Which bodies wake does not depend on the order
// in which they are found.
func (f *pairFinder) find(e *env, bodies *mirror, awake *awakeSet) ([]pair, error) {
	const batch = 64
	f.pairs = f.pairs[:0]
	for first := 0; first < len(awake.list); {
		end := first
		for ; end < len(awake.list); end++ {
			awake.prefetchBody(end)
			b := awake.list[end]
			b.predict(e)
			bodies.place(b)
			awake.wakeSupported(b)
		}
		if bodies.unlinked != nil {
			return nil, bodies.crowded(bodies.unlinked)
		}
		for i := first; i < end; i += batch {
			f.add(awake, i, min(i+batch, end), first > 0)
			if len(f.pairs) > bodies.contactLimit() {
				return nil, bodies.crowded(awake.list[i])
			}
		}
		first = end
	}
	awake.sort()
	slices.SortFunc(f.pairs, byPair)
	f.pairs = slices.Compact(f.pairs)
	return f.pairs, nil
}

// add lists the pairs of a range of the awake bodies. It leaves a pair of awake bodies to the
// earlier, except in a later wave, when that may have looked before the other was predicted.
func (f *pairFinder) add(awake *awakeSet, first, end int, laterWave bool) {
	// Every neighbour is stored and only a hit is counted, so that there is no branch to mispredict.
	found, count := f.pairs, len(f.pairs)
	for i := first; i < end; i++ {
		awake.prefetchNeighbours(i)
		b := awake.list[i]
		neighbours := b.Neighbours()
		found = slices.Grow(found[:count], len(neighbours))[:count+len(neighbours)]
		for _, n := range neighbours {
			found[count] = pair{b, n.Body}
			hit := 0
			if b.Swept.Overlaps(&n.Swept) {
				hit = 1
			}
			count += hit
		}
	}
	found, f.pairs = found[len(f.pairs):count], found[:len(f.pairs)]
	for _, p := range found {
		b, other := p.a, p.b
		if other.awake && other.Rank < b.Rank && !laterWave || other.page == nil || b.joints != nil && b.passesThrough(other) {
			continue
		}
		f.pairs = append(f.pairs, ordered(b, other))
		if !other.awake && other.Pushable() && !b.Trigger && f.canTouch(b, other) {
			awake.wake(other)
		}
	}
}

func (f *pairFinder) canTouch(a, b *body) bool {
	if (pair{a, b}).basic() {
		return collide(&f.manifold, a, b)
	}
	return len(collidePatches(&f.scratch, a, b)) > 0
}
