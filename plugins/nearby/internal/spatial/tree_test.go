package tree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// work returns the mean effort of some searches, each after a change, once the tree is built.
func work(tree *Tree, each func(i int) Query) int {
	const searches = 2000
	tree.rebuild()
	var s Search
	total := 0
	for i := range searches {
		s.Begin(each(i))
		tree.Search(&s)
		total, tree.effort = total+tree.effort, 0
	}
	return total / searches
}

func TestSearchesLookAtFewPoints(t *testing.T) {
	const count = 5000
	for name, c := range map[string]struct {
		spread float64
		query  Query
	}{
		"near":            {100, Query{Centre: [3]float64{50, 0, 50}, Radius: 2}},
		"nearest":         {100, Query{Centre: [3]float64{50, 0, 50}, Radius: math.Inf(1), Nearest: true}},
		"nearest is far":  {100, Query{Centre: [3]float64{1e6, 0, 1e6}, Radius: math.Inf(1), Nearest: true}},
		"nearest of pile": {0, Query{Radius: math.Inf(1), Nearest: true}},
	} {
		var tree Tree
		random := rand.New(rand.NewPCG(1, 2))
		places := make([][3]float64, count)
		for i := range places {
			places[i] = [3]float64{random.Float64() * c.spread, 0, random.Float64() * c.spread}
			tree.Add(Key(i), storage.Handle(i+1), &places[i])
		}
		effort := work(&tree, func(i int) Query {
			places[i][0] += c.spread / 1000
			tree.Move(Key(i), &places[i])
			return c.query
		})
		if effort > count/20 {
			t.Errorf("%s: a search looks at %d of %d points", name, effort, count)
		}
	}
}

func TestRebuildsAreRare(t *testing.T) {
	const count = 5000
	var tree Tree
	var s Search
	place := func(i int, shift float64) *[3]float64 { return &[3]float64{float64(i%70) + shift, 0, float64(i / 70)} }
	for i := range count {
		tree.Add(Key(i), storage.Handle(i+1), place(i, 0))
	}
	rebuilds := 0
	for i := range count {
		tree.Move(Key(i), place(i, 0.1))
		s.Begin(Query{Centre: *place(i, 0.1), Radius: 2})
		if tree.Search(&s); !tree.changed {
			rebuilds++
		}
	}
	if rebuilds < 1 || rebuilds > 10 {
		t.Errorf("%d rebuilds in %d moves and searches", rebuilds, count)
	}
}
