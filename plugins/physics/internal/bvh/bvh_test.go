package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func TestSearchesAgreeWithAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func(size float64) geom.Vec {
		return geom.Vec{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}.Scale(size)
	}
	var tree Tree[int]
	var scratch []Leaf
	var leaves [300]Leaf
	var bounds [300]geom.Bounds
	found := 0
	for range 5000 {
		if i := r.IntN(len(leaves)); leaves[i] == 0 {
			bounds[i] = geom.Around(point(30), point(1/(r.Float64()+0.02)))
			leaves[i] = tree.Insert(bounds[i], i)
		} else {
			tree.Remove(leaves[i])
			leaves[i] = 0
		}
		box, origin, dir := geom.Around(point(30), point(4)), point(30), point(2).Sub(geom.Splat(1))
		var meeting, entered, cast []int
		for i := range bounds {
			if leaves[i] != 0 && bounds[i].Overlaps(&box) {
				meeting = append(meeting, i)
			}
			if _, _, ok := bounds[i].Entry(origin, dir, 20); ok && leaves[i] != 0 {
				entered = append(entered, i)
			}
		}
		tree.Cast(origin, geom.Vec{}, dir, 20, func(i int) float64 { cast = append(cast, i); return 20 })
		got := tree.AppendOverlapping(&scratch, nil, &box)
		slices.Sort(got)
		slices.Sort(cast)
		if !slices.Equal(got, meeting) || !slices.Equal(cast, entered) {
			t.Fatalf("met %v and entered %v, want %v and %v", got, cast, meeting, entered)
		}
		found += len(got)
	}
	if found < 5000 {
		t.Errorf("the searches found only %d items", found)
	}
}

func TestNoOrderOfInsertionMakesAList(t *testing.T) {
	for name, bounds := range map[string]func(float64) geom.Bounds{
		"a row":      func(i float64) geom.Bounds { return geom.Around(geom.Vec{X: i}, geom.Splat(0.5)) },
		"coincident": func(float64) geom.Bounds { return geom.Around(geom.Vec{}, geom.Splat(0.5)) },
		"nested":     func(i float64) geom.Bounds { return geom.Around(geom.Vec{}, geom.Splat(i+1)) },
	} {
		var tree Tree[int]
		for i := range 4096 {
			tree.Insert(bounds(float64(i)), i)
		}
		if height := tree.nodes[tree.root].height; height > 48 {
			t.Errorf("%s: 4,096 leaves are %d deep", name, height)
		}
	}
}
