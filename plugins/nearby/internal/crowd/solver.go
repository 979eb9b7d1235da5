// Package crowd works out how to push overlapping spheres apart.
//
// Bodies are sorted into bands of like radius, each with a grid whose cells are as wide
// as its largest body, so that a few giants do not crowd everyone else into one cell:
//
//	band 0   (   ) (   )      a body meets those after it in its own band,
//	band 3   o o o o o o o    and those around it in each band above
//
// Every overlap is thus seen once, and is measured before anything moves. A body's push
// is a mean of what its overlaps ask of it, so no number of them can fling it.
//
// The result depends only on the bodies and their order.
package crowd

import (
	"math"
	"slices"
)

// A Body is a sphere.
type Body struct {
	At [3]float64
	// Radius must be positive for the body to take part.
	Radius float64
	// Heading is the way the body is travelling, at most 1 long.
	Heading [3]float32
	// Rate is the part of its push that the body takes, at most 1. With 0 it does not
	// give way, so others must go the whole distance.
	Rate float32
}

// A Solver holds memory from one Solve to the next. The zero Solver is ready to use.
type Solver struct {
	bands   []band   // by size, largest first; some are empty
	places  []place  // by the caller's order
	members []member // by band, then by bucket
	starts  []int32  // every band's table
}

// A place is where a body that takes part has been sorted to.
type place struct{ body, band, bucket int32 }

// Solve moves the bodies that overlap.
func (s *Solver) Solve(bodies []Body) {
	s.classify(bodies)
	s.sort(bodies)
	var n neighbours
	for i := range s.bands {
		own := &s.bands[i]
		if own.count == 0 {
			continue
		}
		own.collideWithin(s.members, &n)
		for j := range s.bands[:i] {
			if above := &s.bands[j]; above.count > 0 {
				above.collideWith(own, s.members, &n)
			}
		}
	}
	for i := range s.members {
		if m := &s.members[i]; m.weight > 0 {
			at, scale := &bodies[m.body].At, float64(m.Rate)/m.weight
			at[0] = m.At[0] + float64(m.push[0]*scale)
			at[1] = m.At[1] + float64(m.push[1]*scale)
			at[2] = m.At[2] + float64(m.push[2]*scale)
		}
	}
}

// classify gives each body a band: the number of times its radius can be doubled
// without passing the largest.
func (s *Solver) classify(bodies []Body) {
	const mantissaBits = 52
	var largest uint64
	s.bands, s.places = s.bands[:0], s.places[:0]
	for i := range bodies {
		if radius := bodies[i].Radius; radius > 0 {
			largest, s.places = max(largest, math.Float64bits(radius)), append(s.places, place{body: int32(i)})
		}
	}
	for i := range s.places {
		body := &bodies[s.places[i].body]
		doublings := int((largest - math.Float64bits(body.Radius)) >> mantissaBits)
		for len(s.bands) <= doublings {
			s.bands = append(s.bands, band{})
		}
		s.places[i].band = int32(doublings)
		s.bands[doublings].admit(body)
	}
}

// sort is one stable counting sort over the buckets of all the bands.
func (s *Solver) sort(bodies []Body) {
	buckets := 0
	for i := range s.bands {
		buckets += s.bands[i].layOut(buckets)
	}
	s.starts, s.members = resize(s.starts, buckets+1), resize(s.members, len(s.places))
	clear(s.starts)
	for i := range s.places {
		p := &s.places[i]
		b := &s.bands[p.band]
		p.bucket = int32(b.bucketOf(&bodies[p.body].At))
		s.starts[b.firstBucket+int(p.bucket)]++
	}
	total := int32(0)
	for i, count := range s.starts {
		total += count
		s.starts[i] = total
	}
	for _, p := range slices.Backward(s.places) {
		end := &s.starts[s.bands[p.band].firstBucket+int(p.bucket)]
		*end--
		m := &s.members[*end]
		m.Body, m.body, m.bucket, m.push, m.weight = bodies[p.body], p.body, p.bucket, [3]float64{}, 0
	}
	for i := range s.bands {
		s.bands[i].starts = s.starts[s.bands[i].firstBucket:]
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
