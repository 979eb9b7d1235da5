// Package tree finds the points near a place, among points that keep changing.
//
// A Tree is a balanced hierarchy of boxes over a slice of points. It has no cell size,
// and so suits any scale and any clustering:
//
//	nodes               1
//	              2           3
//	           4     5     6     7
//	points  [ leaf  leaf  leaf  le | loose … ]
//
// A change never reorders it. A moved point stretches the boxes above it, a removed one
// leaves a gap, and a new one is loose, for every search to look at. Searches therefore
// stay exact but grow slower, and the tree is rebuilt once they have spent as long as a
// rebuild takes. Its shape never shows in a result.
package tree

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
)

const (
	leafSize = 16
	// rebuildEffort is how many points a search looks at in the time that a rebuild
	// spends on one.
	rebuildEffort = 32
)

// A Key is the caller's name for a point: a small number that no other point has now.
type Key int32

type point struct {
	at  [3]float64
	id  storage.Handle // 0 once removed
	key Key
}

// A Tree is a set of points. The zero Tree is empty.
type Tree struct {
	points []point
	slots  []int32 // by key, into points
	living int

	// nodes has the root at 1, and leaves in its second half. They cover points[:sorted].
	nodes  []node
	sorted int

	// changed is set if a rebuild might help, and effort counts the points looked at since.
	changed bool
	effort  int
}

// Add adds a point. The id must not be 0.
func (t *Tree) Add(key Key, id storage.Handle, at *[3]float64) {
	if missing := int(key) + 1 - len(t.slots); missing > 0 {
		t.slots = slices.Grow(t.slots, missing)[:key+1]
	}
	t.slots[key] = int32(len(t.points))
	t.points = append(t.points, point{*at, id, key})
	t.living++
	t.changed = true
}

// Remove removes a point that was added.
func (t *Tree) Remove(key Key) {
	t.points[t.slots[key]].id = 0
	t.living--
	t.changed = true
}

// Move moves a point that was added.
func (t *Tree) Move(key Key, to *[3]float64) {
	slot := int(t.slots[key])
	t.points[slot].at, t.changed = *to, true
	if slot >= t.sorted {
		return
	}
	for n := len(t.nodes)/2 + slot/leafSize; n > 0 && t.nodes[n].stretch(to); {
		n /= 2
	}
}

// Search offers the tree's points to a search.
func (t *Tree) Search(s *Search) {
	if t.effort > rebuildEffort*t.living {
		t.rebuild()
	}
	effort := s.scan(t.points[t.sorted:])
	if t.sorted > 0 {
		effort += t.descend(s, 1, t.nodes[1].bound(&s.centre))
	}
	if t.changed {
		t.effort += effort
	}
}

// descend searches a node that has no better hit than bound, and returns the effort.
func (t *Tree) descend(s *Search, n int, bound Hit) int {
	if !bound.before(s.limit) {
		return 1
	}
	if leaf := n - len(t.nodes)/2; leaf >= 0 {
		return s.scan(t.points[leaf*leafSize : min((leaf+1)*leafSize, t.sorted)])
	}
	// Taking the more promising child first lets a search for the nearest skip the other.
	first, second := 2*n, 2*n+1
	a, b := t.nodes[first].bound(&s.centre), t.nodes[second].bound(&s.centre)
	if b.before(a) {
		first, second, a, b = second, first, b, a
	}
	return 2 + t.descend(s, first, a) + t.descend(s, second, b)
}
