package spatial

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A Query asks for the points within a radius, which may be infinite, of a finite centre.
type Query struct {
	Centre [3]float64
	Radius float64
	Except storage.Handle
	// Nearest asks only for the first of them.
	Nearest bool
	// Limit, if positive, asks only for so many of the first. Nearest overrides it.
	Limit int
	// Box, if not nil, leaves out the points that are not in it. It must last as long as the search.
	Box *Box
}

// A Search collects the answer to a query from any number of indexes. The zero Search is
// ready to begin.
type Search struct {
	query Query
	// limit is the nearest so far, or else is at the radius. Only what comes before it is wanted.
	limit  Hit
	hits   []Hit
	sorter sorter
	// saved is the hits at the last checkpoint of a query with a Limit, and found their number for any other.
	saved []Hit
	found int

	// edge is the largestSquare of radius, which is usually that of the next query too.
	radius, edge float64
}

// Begin starts on a new query, and reuses the memory of the last one's hits.
func (s *Search) Begin(query *Query) {
	q := &s.query
	q.Centre[0], q.Centre[1], q.Centre[2] = query.Centre[0], query.Centre[1], query.Centre[2]
	q.Radius, q.Except, q.Nearest = query.Radius, query.Except, query.Nearest
	q.Limit, q.Box = query.Limit, query.Box
	if q.Nearest {
		q.Limit = 0
	}
	// From this far out every float32 rounds to the same distance, so shrinking the
	// query changes no answer, and keeps its squares from overflowing.
	const far, shrink = 0x1p400, 0x1p-200
	for c := &q.Centre; math.Abs(c[0]) > far || math.Abs(c[1]) > far || math.Abs(c[2]) > far; {
		c[0], c[1], c[2], q.Radius = c[0]*shrink, c[1]*shrink, c[2]*shrink, q.Radius*shrink
	}
	if q.Radius != s.radius {
		s.radius, s.edge = q.Radius, largestSquare(q.Radius)
	}
	s.limit, s.hits = Hit{noID, math.Float64bits(s.edge)}, s.hits[:0]
	if q.Box != nil {
		s.limit.square = min(s.limit.square, math.Float64bits(q.Box.farthest(&q.Centre)))
	}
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

// Hits returns what has been found, by distance and then id.
func (s *Search) Hits() []Hit { return s.sorter.sort(s.hits) }

// Nearest returns what a search for the nearest has found, or 0.
func (s *Search) Nearest() storage.Handle {
	if s.limit.ID == noID {
		return 0
	}
	return s.limit.ID
}

// Span returns bounds on one coordinate of the points that are still wanted. If they cross, none is.
func (s *Search) Span(axis int) (low, high float64) {
	reach := s.reach()
	low, high = s.query.Centre[axis]-reach, s.query.Centre[axis]+reach
	if box := s.query.Box; box != nil {
		return max(low, box.Low[axis]), min(high, box.High[axis])
	}
	return low, high
}

// reach bounds how far a wanted point is along any axis. It allows for the rounding of a
// distance, and for one so short that its square is 0.
func (s *Search) reach() float64 {
	return float64(math.Sqrt(math.Float64frombits(s.limit.square))*(1+0x1p-40)) + 0x1p-500
}

// Scan offers some points to the search.
func (s *Search) Scan(points []Point) {
	x, y, z, except := s.query.Centre[0], s.query.Centre[1], s.query.Centre[2], s.query.Except
	if s.query.Limit > 0 || s.query.Box != nil {
		s.scanEach(points)
		return
	}
	if s.query.Nearest {
		for i := range points {
			p := &points[i]
			if hit := p.hit(x, y, z); hit.square <= s.limit.square && hit.before(s.limit) && hit.ID != except {
				s.limit = hit
			}
		}
		return
	}
	// No branch predictor can tell which points are hits, so each is stored, and only a hit is kept.
	found := len(s.hits)
	if found+len(points) > cap(s.hits) {
		s.hits = slices.Grow(s.hits, len(points))
	}
	hits, limit := s.hits[:cap(s.hits)], s.limit.square
	for i := range points {
		hit := points[i].hit(x, y, z)
		hits[found] = hit
		found += oneIf(hit.square <= limit) & oneIf(hit.ID != except)
	}
	s.hits = s.hits[:found]
}

// scanEach is Scan for any query.
func (s *Search) scanEach(points []Point) {
	q := &s.query
	for i := range points {
		p := &points[i]
		switch hit := p.hit(q.Centre[0], q.Centre[1], q.Centre[2]); {
		case !hit.before(s.limit) || hit.ID == q.Except || q.Box != nil && !q.Box.holds(p):
		case q.Nearest:
			s.limit = hit
		case q.Limit > 0:
			s.keep(hit)
		default:
			s.hits = append(s.hits, hit)
		}
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
