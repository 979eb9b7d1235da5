package spatial

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestASievePassesOverACrowdOfOneLabel(t *testing.T) {
	const friends, enemies = 10_000, 20
	var v Sieve
	random, points := rand.New(rand.NewPCG(1, 0)), make([]Point, friends+enemies)
	put := func(key, team int) { v.Apply(Update{points[key], Key(key)}, []float64{float64(team)}) }
	for key := range points {
		points[key] = Point{X: random.Float64() * 100, Z: random.Float64() * 100, ID: storage.Handle(key + 1)}
		put(key, max(key+1-friends, 0))
	}
	v.tree.rebuild()

	var s Search
	effort := 0
	for key, p := range points[:friends] {
		if key%500 == 0 {
			put(key, -1)
		}
		s.Begin(&Query{Centre: [3]float64{p.X, p.Y, p.Z}, Radius: math.Inf(1), Nearest: true})
		v.labels.avoided = []float64{0}
		effort += v.tree.descend(&s, 1, Hit{})
		if found := int(s.Nearest()) - 1; found < 0 || found < friends && found%500 != 0 {
			t.Fatalf("the nearest enemy of %d is %d", key, found)
		}
	}
	if mean := effort / friends; mean > 100 {
		t.Errorf("a search looks at %d points and nodes", mean)
	}
}
