package crowd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// everyPair is Solve without the grid.
func everyPair(bodies []Body) {
	members := make([]member, len(bodies))
	for i, b := range bodies {
		members[i].Body = b
	}
	var n neighbours
	for i := range int32(len(members)) {
		for j := range i {
			n.sift(members, i, j, j+1)
		}
		n.collide(members, i)
	}
	for i, m := range members {
		for axis := range m.At {
			if m.weight > 0 {
				bodies[i].At[axis] += m.push[axis] * float64(m.Rate) / m.weight
			}
		}
	}
}

func TestGridMissesNoOverlap(t *testing.T) {
	var s Solver
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		scale, flat := math.Ldexp(1, random.IntN(80)-40), random.IntN(4)
		got := make([]Body, 20+random.IntN(200))
		for i := range got {
			b := &got[i]
			b.Radius, b.Rate = scale*(0.2+0.4*random.Float64()), float32(random.IntN(4))/4
			if random.IntN(50) == 0 {
				b.Radius *= float64(2 + random.IntN(40))
			}
			for axis := range b.At {
				if axis != flat {
					b.At[axis], b.Heading[axis] = scale*(random.Float64()*14-7), random.Float32()-0.5
				}
			}
		}
		want := slices.Clone(got)
		s.Solve(got)
		everyPair(want)
		for i := range got {
			a, b := got[i].At, want[i].At
			if miss := math.Sqrt(square(a[0]-b[0], a[1]-b[1], a[2]-b[2])); !(miss <= scale*1e-9) {
				t.Fatalf("seed %d: body %d is at %v, want %v", seed, i, a, b)
			}
		}
	}
}

func TestLongRunIsSampled(t *testing.T) {
	members := make([]member, 100_000)
	for i := range members {
		members[i].Radius = 1
	}
	var n neighbours
	n.sift(members, 0, 1, int32(len(members)))
	if n.count < sample/2 || n.count > sample {
		t.Errorf("looked at %d members, want about %d", n.count, sample)
	}
}
