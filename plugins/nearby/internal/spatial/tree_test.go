package spatial

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func put(tree *Tree, i int, at *[3]float64) {
	tree.Apply([]Update{{Point{at[0], at[1], at[2], storage.Handle(i + 1)}, Key(i)}})
}

// work returns the mean effort of some searches, each after a change, once the tree is built.
func work(tree *Tree, each func(i int) Query) int {
	const searches = 2000
	tree.rebuild()
	var s Search
	total := 0
	for i := range searches {
		q := each(i)
		s.Begin(&q)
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
			put(&tree, i, &places[i])
		}
		effort := work(&tree, func(i int) Query {
			places[i][0] += c.spread / 1000
			put(&tree, i, &places[i])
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
		put(&tree, i, place(i, 0))
	}
	rebuilds := 0
	for i := range count {
		put(&tree, i, place(i, 0.1))
		s.Begin(&Query{Centre: *place(i, 0.1), Radius: 2})
		tree.Search(&s)
		if !tree.changed {
			rebuilds++
		}
	}
	if rebuilds < 1 || rebuilds > 10 {
		t.Errorf("%d rebuilds in %d moves and searches", rebuilds, count)
	}
}
