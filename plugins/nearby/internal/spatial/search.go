package tree

import (
	"cmp"
	"math"

	"github.com/tnxrun/tnx/storage"
)

// A Query asks for the points within a radius, which may be infinite, of a finite centre.
type Query struct {
	Centre [3]float64
	Radius float64
	Except storage.Handle
	// Nearest asks only for the first of them.
	Nearest bool
}

// A Hit is a point that a search has found.
type Hit struct {
	ID     storage.Handle
	square float64 // of its distance
}

// Compare orders hits by distance and then id.
func (h Hit) Compare(other Hit) int {
	if h.square != other.square {
		return cmp.Compare(h.square, other.square)
	}
	return cmp.Compare(h.ID, other.ID)
}

func (h Hit) before(other Hit) bool {
	return h.square < other.square || h.square == other.square && h.ID < other.ID
}

// A Search collects the answer to a query from any number of trees.
type Search struct {
	centre  [3]float64
	except  storage.Handle
	nearest bool
	limit   Hit // only what comes before it is wanted
	hits    []Hit
}

// Begin starts on a new query, and reuses the memory of the last one's hits.
func (s *Search) Begin(q Query) {
	// From this far out every float32 rounds to the same distance, so shrinking the
	// query changes no answer, and keeps its squares from overflowing.
	const far, shrink = 0x1p400, 0x1p-200
	for c := &q.Centre; max(math.Abs(c[0]), math.Abs(c[1]), math.Abs(c[2])) > far; {
		c[0], c[1], c[2], q.Radius = c[0]*shrink, c[1]*shrink, c[2]*shrink, q.Radius*shrink
	}
	*s = Search{q.Centre, q.Except, q.Nearest, Hit{noID, largestSquare(q.Radius)}, s.hits[:0]}
}

// largestSquare returns the largest number whose root rounds to the radius, so that
// a radius which a script found with math.sqrt reaches the entity it was measured to.
func largestSquare(radius float64) float64 {
	for square := radius * radius; ; {
		next := math.Nextafter(square, math.Inf(1))
		if next == square || math.Sqrt(next) > radius {
			return square
		}
		square = next
	}
}

// Hits returns what has been found, in no order.
func (s *Search) Hits() []Hit { return s.hits }

// scan looks at each of the points, and returns the effort.
func (s *Search) scan(points []point) int {
	x, y, z := s.centre[0], s.centre[1], s.centre[2]
	for i := range points {
		p := &points[i]
		hit := Hit{p.id, square(p.at[0]-x, p.at[1]-y, p.at[2]-z)}
		if !hit.before(s.limit) || p.id == 0 || p.id == s.except {
			continue
		}
		if s.nearest {
			s.limit, s.hits = hit, s.hits[:0]
		}
		s.hits = append(s.hits, hit)
	}
	return len(points)
}
