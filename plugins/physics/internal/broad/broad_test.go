package broad

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

type body struct{ Node[*body] }

func newBodies(n int) []*body {
	bodies := make([]*body, n)
	for i := range bodies {
		b := &body{}
		b.Proxy, b.Filter = &Proxy[*body]{Rank: uint64(i), Body: b}, Filter{Layer: 1, Mask: 1}
		bodies[i] = b
	}
	return bodies
}

func TestNeighboursMatchTestingEveryPair(t *testing.T) {
	r, bodies, longest := rand.New(rand.NewPCG(1, 0)), newBodies(60), 0
	var p Phase[*body]
	for range 600 {
		moved := bodies[r.IntN(len(bodies))]
		if r.IntN(3) == 0 {
			p.Remove(&moved.Node)
			moved.Filter = Filter{Class{Motion(r.IntN(3)), r.IntN(4) == 0}, r.Uint32N(8), r.Uint32N(8)}
		}
		if r.IntN(8) > 0 {
			p.Place(&moved.Node, geom.Around(geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64()}, geom.Splat(r.Float64())), math.MaxInt)
		}
		links := 0
		for _, b := range bodies {
			var want []*Proxy[*body]
			for _, other := range bodies {
				if other != b && b.Placed() && other.Placed() && b.Collides(other.Filter) && b.fat.Overlaps(&other.fat) {
					want = append(want, other.Proxy)
				}
			}
			if !slices.Equal(b.Neighbours(), want) {
				t.Fatalf("body %d has %v, want %v", b.Rank, b.Neighbours(), want)
			}
			links, longest = links+len(want), max(longest, len(want))
		}
		if p.links != links {
			t.Fatalf("counted %d links, want %d", p.links, links)
		}
	}
	if longest <= len(bodies[0].inline) {
		t.Errorf("no list outgrew its inline storage: the longest had %d", longest)
	}
}

func TestAHeapStopsBeingLinkedAndIsStillFound(t *testing.T) {
	var p Phase[*body]
	bounds, bodies := geom.Around(geom.Vec{}, geom.Splat(1)), newBodies(8)
	for i, b := range bodies {
		if linked := p.Place(&b.Node, bounds, 12); linked != (i*(i-1) <= 12) {
			t.Errorf("body %d: linked is %v", i, linked)
		}
	}
	searched, cast, limit := len(p.Search(&bounds, 1, func(Class) bool { return true })), 0, 5.0
	p.Cast(geom.Vec{X: -3}, geom.Vec{}, geom.Vec{X: 1}, 1, &limit, func(*body) { cast++ })
	if searched != len(bodies) || cast != len(bodies) {
		t.Errorf("a search found %d and a ray %d, of %d", searched, cast, len(bodies))
	}
}
