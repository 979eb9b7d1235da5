package paths

import "math/bits"

// An entry is a node that waits in the queue.
type entry struct {
	key  distance
	x, y int32
}

// A queue is a radix heap, which needs each key to be no less than the last that was taken. An entry
// waits in the bucket of the highest bit in which its key differs from that one, and moves down only
// when its bucket is the lowest. Of equal keys the newest comes first, so A* runs straight on over open ground.
type queue struct {
	last distance
	// filled has a bit for each bucket that may have entries.
	filled  uint64
	buckets [64][]entry
}

func (q *queue) reset() {
	for ; q.filled != 0; q.filled &= q.filled - 1 {
		b := bits.TrailingZeros64(q.filled) & 63
		q.buckets[b] = q.buckets[b][:0]
	}
	q.last = 0
}

func (q *queue) push(e entry) {
	b := bits.Len64(uint64(e.key^q.last)) & 63
	q.buckets[b] = append(q.buckets[b], e)
	q.filled |= 1 << b
}

// ready reports whether there is an entry to pop.
func (q *queue) ready() bool { return len(q.buckets[0]) > 0 || q.refill() }

func (q *queue) pop() entry {
	n := len(q.buckets[0]) - 1
	e := q.buckets[0][n]
	q.buckets[0] = q.buckets[0][:n]
	return e
}

// refill spreads the lowest bucket over those below it.
func (q *queue) refill() bool {
	q.filled &^= 1
	if q.filled == 0 {
		return false
	}
	b := bits.TrailingZeros64(q.filled) & 63
	entries := q.buckets[b]
	q.filled &^= 1 << b
	least, most := entries[0].key, entries[0].key
	for i := range entries {
		least, most = min(least, entries[i].key), max(most, entries[i].key)
	}
	q.last = least
	if least == most {
		q.buckets[0], q.buckets[b] = entries, q.buckets[0]
		q.filled |= 1
		return true
	}
	q.buckets[b] = entries[:0]
	for _, e := range entries {
		q.push(e)
	}
	return true
}
