package spatial

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A Hit is a point that a search has found.
type Hit struct {
	ID storage.Handle
	// square is the bits of its squared distance. They order as the numbers do, with NaN last.
	square uint64
}

// noID sorts after every id.
const noID = storage.Handle(math.MaxUint64)

func (p *Point) hit(x, y, z float64) Hit {
	return Hit{p.ID, math.Float64bits(square(p.X-x, p.Y-y, p.Z-z))}
}

// precedes orders hits by distance and then id, as one subtraction of 128 bits. It returns 1 or 0.
func (h Hit) precedes(other Hit) uint64 {
	_, borrow := bits.Sub64(uint64(h.ID), uint64(other.ID), 0)
	_, borrow = bits.Sub64(h.square, other.square, borrow)
	return borrow
}

func (h Hit) before(other Hit) bool { return h.precedes(other) != 0 }

// A sorter orders hits. Most of a comparison sort's time would go on mispredicted branches, so
// it first gets them nearly in order with none, and leaves only near ties to an insertion sort.
type sorter struct {
	sorted []Hit
	starts []int32 // of each bucket
}

// few is the most hits for which a quadratic sort is fastest. It is a power of two.
const few = 16

// sort returns a sorted copy of hits, which is good until the next call.
func (s *sorter) sort(hits []Hit) []Hit {
	if len(hits) < 2 {
		return hits
	}
	s.sorted = slices.Grow(s.sorted[:0], len(hits))[:len(hits)]
	if len(hits) <= few {
		s.merge(hits)
	} else if s.deal(hits) > 2*few {
		slices.SortFunc(s.sorted, func(a, b Hit) int { return int(b.precedes(a)) - int(a.precedes(b)) })
	}
	insertionSort(s.sorted)
	return s.sorted
}

// merge orders a few hits but for the last bits of their distances, which make way for their
// indexes. When a key joins a sorted list, each place gets the median of it and two old neighbours.
func (s *sorter) merge(hits []Hit) {
	var keys [few]uint64
	for i, hit := range hits {
		key, left := hit.square&^(few-1)|uint64(i), uint64(0)
		for j, old := range keys[:i] {
			keys[j], left = max(left, min(old, key)), old
		}
		keys[i] = max(left, key)
	}
	for i := range s.sorted {
		s.sorted[i] = hits[keys[i]%few]
	}
}

// deal orders hits roughly, and returns the size of the fullest bucket. Equal ranges of squared
// distance are rings of equal area, so the buckets of an even crowd fill evenly.
func (s *sorter) deal(hits []Hit) (fullest int32) {
	var farthest uint64
	for _, hit := range hits {
		farthest = max(farthest, hit.square)
	}
	buckets := 2 * len(hits)
	scale := float64(buckets-1) / max(math.Float64frombits(farthest), 0x1p-900)
	bucket := func(h Hit) int { return int(math.Float64frombits(h.square) * scale) }

	s.starts = slices.Grow(s.starts[:0], buckets)[:buckets]
	starts, sorted := s.starts, s.sorted
	clear(starts)
	for _, hit := range hits {
		starts[bucket(hit)]++
	}
	var total int32
	for i, count := range starts {
		starts[i], total, fullest = total, total+count, max(fullest, count)
	}
	for _, hit := range hits {
		next := &starts[bucket(hit)]
		sorted[*next] = hit
		*next++
	}
	return fullest
}

func insertionSort(hits []Hit) {
	for i, hit := range hits {
		for ; i > 0 && hit.before(hits[i-1]); i-- {
			hits[i] = hits[i-1]
		}
		hits[i] = hit
	}
}
