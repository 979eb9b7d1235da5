package tree

import (
	"math/rand/v2"
	"slices"
)

func (t *Tree) rebuild() {
	t.points = slices.DeleteFunc(t.points, func(p point) bool { return p.id == 0 })
	leaves := 1
	for leaves*leafSize < len(t.points) {
		leaves *= 2
	}
	t.nodes = slices.Grow(t.nodes[:0], 2*leaves)[:2*leaves]
	t.split(1, t.points, leaves*leafSize, rand.NewPCG(0, 0))
	for slot, p := range t.points {
		t.slots[p.key] = int32(slot)
	}
	t.sorted, t.changed, t.effort = len(t.points), false, 0
}

// split builds a node that has room for so many points. It fills the left child first,
// so that a point's slot alone says which leaf it is in.
func (t *Tree) split(n int, points []point, room int, pivots *rand.PCG) {
	t.nodes[n] = enclose(points)
	if room == leafSize {
		return
	}
	left := min(room/2, len(points))
	if left < len(points) {
		partition(points, left, t.nodes[n].longestAxis(), pivots)
	}
	t.split(2*n, points[:left], room/2, pivots)
	t.split(2*n+1, points[left:], room/2, pivots)
}

// partition moves the k points that are lowest on an axis to the front. Pivots are
// random because games lay entities out in just the patterns that defeat a fixed choice.
func partition(points []point, k, axis int, pivots *rand.PCG) {
	for low, high := 0, len(points)-1; low < high; {
		pivot := points[low+int(pivots.Uint64()%uint64(high-low+1))].at[axis]
		i, j := low, high
		for i <= j {
			for points[i].at[axis] < pivot {
				i++
			}
			for points[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				points[i], points[j] = points[j], points[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case k <= j:
			high = j
		case k >= i:
			low = i
		default:
			return
		}
	}
}
