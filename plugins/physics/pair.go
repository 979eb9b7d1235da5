package physics

import (
	"cmp"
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

func (p pair) solid() bool { return !p.a.Trigger && !p.b.Trigger }

// sleeps reports whether either body could be pushed, and is asleep. A sleeper that is in the way has
// been woken, so such a pair has no solid contact.
func (p pair) sleeps() bool { return !p.a.awake && p.a.Pushable() || !p.b.awake && p.b.Pushable() }

// A pairFinder lists the pairs of bodies whose swept bounds overlap.
type pairFinder struct {
	pairs    []pair
	strays   []pair
	batches  batchSet[pairBatch]
	manifold shape.Manifold
	scratch  shape.Scratch
}

type pairBatch struct {
	// restless has the bodies that need new fat bounds, or may have a sleeper to wake.
	restless []*body
	pairs    []pair
	// sleepers has the pairs whose second body is one.
	sleepers []pair
	// crowded is the body at which the batch had too many pairs, or nil.
	crowded *body
}

// find predicts the awake bodies' motion, and returns their pairs in order. Sleepers that they hold
// up or run into wake, and follow as another wave. Which bodies wake does not depend on the order
// in which they are found.
func (f *pairFinder) find(e *env, bodies *mirror, awake *awakeSet) ([]pair, error) {
	f.pairs = f.pairs[:0]
	for first := 0; first < len(awake.list); {
		for next := first; next < len(awake.list); {
			next = f.predict(e, bodies, awake, next)
		}
		if bodies.unlinked != nil {
			return nil, bodies.crowded(bodies.unlinked)
		}
		end, limit := len(awake.list), bodies.contactLimit()
		batches := f.batches.run(e.executor, end-first, nil, func(batch *pairBatch, from, to int) {
			batch.find(awake, first+from, first+to, first > 0, limit)
		})
		for _, batch := range batches {
			f.pairs = append(f.pairs, batch.pairs...)
			if len(f.pairs) > limit {
				return nil, bodies.crowded(cmp.Or(batch.crowded, batch.pairs[0].a))
			}
			for _, p := range batch.sleepers {
				if !p.b.awake && f.canTouch(p.a, p.b) {
					awake.wake(p.b)
				}
			}
		}
		first = end
	}
	awake.sort()
	f.sort()
	f.pairs = slices.Compact(f.pairs)
	return f.pairs, nil
}

// sort uses the order that the pairs nearly have. Most were found by their earlier body, and the bodies looked
// in turn. So it sorts each body's few, sets aside the strays, such as those with the floor, and merges them in.
func (f *pairFinder) sort() {
	kept, strays, run := f.pairs[:0], f.strays[:0], 0
	for _, p := range f.pairs {
		if len(kept) > 0 && p.a != kept[run].a {
			if p.a.Rank < kept[run].a.Rank {
				strays = append(strays, p)
				continue
			}
			slices.SortFunc(kept[run:], byPair)
			run = len(kept)
		}
		kept = append(kept, p)
	}
	slices.SortFunc(kept[run:], byPair)
	slices.SortFunc(strays, byPair)
	f.strays = strays
	for k, s := len(kept)-1, len(strays)-1; s >= 0; {
		if k >= 0 && byPair(kept[k], strays[s]) > 0 {
			f.pairs[k+s+1], k = kept[k], k-1
		} else {
			f.pairs[k+s+1], s = strays[s], s-1
		}
	}
}

// predict takes the awake bodies from one on, and returns where those that they have woken begin.
func (f *pairFinder) predict(e *env, bodies *mirror, awake *awakeSet, first int) (end int) {
	end = len(awake.list)
	batches := f.batches.run(e.executor, end-first, nil, func(batch *pairBatch, from, to int) {
		batch.restless = batch.restless[:0]
		for i := first + from; i < first+to; i++ {
			if awake.outgrowsCache() {
				prefetchBody(awake.list, i)
			}
			b := awake.list[i]
			b.predict(e)
			if !b.suitsItsBounds() || b.holdsSleeper() {
				batch.restless = append(batch.restless, b)
			}
		}
	})
	for _, batch := range batches {
		for _, b := range batch.restless {
			if !b.suitsItsBounds() {
				bodies.fatten(b)
			}
			awake.wakeSupported(b)
		}
	}
	return end
}

func (f *pairBatch) find(awake *awakeSet, first, end int, laterWave bool, limit int) {
	const run = 64
	f.pairs, f.sleepers, f.crowded = f.pairs[:0], f.sleepers[:0], nil
	for i := first; i < end && f.crowded == nil; i += run {
		f.add(awake, i, min(i+run, end), laterWave)
		if len(f.pairs) > limit {
			f.crowded = awake.list[i]
		}
	}
}

// add lists the pairs of a range of the awake bodies. It leaves a pair of awake bodies to the
// earlier, except in a later wave, when that may have looked before the other was predicted.
func (f *pairBatch) add(awake *awakeSet, first, end int, laterWave bool) {
	// Every neighbour is stored and only a hit is counted, so that there is no branch to mispredict.
	found, count := f.pairs, len(f.pairs)
	for i := first; i < end; i++ {
		if awake.outgrowsCache() {
			prefetchNeighbours(awake.list, i)
		}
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
		if !other.awake && other.Pushable() && !b.Trigger {
			f.sleepers = append(f.sleepers, p)
		}
	}
}

func (f *pairFinder) canTouch(a, b *body) bool {
	if (pair{a, b}).basic() {
		return collide(&f.manifold, a, b)
	}
	return len(collidePatches(&f.scratch, a, b, nil)) > 0
}
