package spatial

import (
	"math/rand/v2"
	"slices"
)

func (t *Tree) rebuild() {
	t.keyed = t.keyed[:0]
	for key, slot := range t.slots {
		if slot != noSlot {
			t.keyed = append(t.keyed, Update{t.points[slot], Key(key)})
		}
	}
	leaves := 1
	for leaves*leafSize < t.living {
		leaves *= 2
	}
	t.nodes = slices.Grow(t.nodes[:0], 2*leaves)[:2*leaves]
	t.split(1, t.keyed, leaves*leafSize, rand.NewPCG(0, 0))
	if t.labels != nil {
		t.labels.reorder(t)
	}
	t.points = t.points[:t.living]
	for slot, u := range t.keyed {
		t.points[slot], t.slots[u.Key] = u.Point, int32(slot)
	}
	t.sorted, t.changed, t.effort = len(t.points), false, 0
}

// split builds a node that has room for so many points. It fills the left child first,
// so that a point's slot alone says which leaf it is in.
func (t *Tree) split(n int, points []Update, room int, pivots *rand.PCG) {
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
func partition(points []Update, k, axis int, pivots *rand.PCG) {
	for low, high := 0, len(points)-1; low < high; {
		pivot := points[low+int(pivots.Uint64()%uint64(high-low+1))].along(axis)
		i, j := low, high
		for i <= j {
			for points[i].along(axis) < pivot {
				i++
			}
			for points[j].along(axis) > pivot {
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
