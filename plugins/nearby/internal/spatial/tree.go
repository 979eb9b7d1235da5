package spatial

const (
	leafSize = 16
	// rebuildEffort is how many points a search looks at in the time that a rebuild
	// spends on one.
	rebuildEffort = 32
)

// A Tree is a balanced hierarchy of boxes over a slice of points:
//
//	nodes               1
//	              2           3
//	           4     5     6     7
//	points  [ leaf  leaf  leaf  le | loose … ]
//
// A change never reorders it. A moved point stretches the boxes above it, a removed one
// leaves a gap, and a new one is loose, for every search to look at. Searches therefore
// stay exact but grow slower, and the tree is rebuilt once they have spent as long as a
// rebuild takes.
//
// The zero Tree is empty.
type Tree struct {
	points []Point
	slots  []int32 // by key, into points, or noSlot
	living int

	// nodes has the root at 1, and leaves in its second half. They cover points[:sorted].
	nodes  []node
	sorted int
	// labels is set in the tree of a Sieve.
	labels *labels

	// changed is set if a rebuild might help, and effort counts the points looked at since.
	changed bool
	effort  int
	keyed   []Update // for the next rebuild
}

const noSlot = -1

// Apply makes some changes.
func (t *Tree) Apply(updates []Update) {
	t.changed = true
	for i := range updates {
		u := &updates[i]
		for len(t.slots) <= int(u.Key) {
			t.slots = append(t.slots, noSlot)
		}
		slot := &t.slots[u.Key]
		if *slot != noSlot {
			if t.points[*slot].ID == u.ID {
				t.move(int(*slot), &u.Point)
				continue
			}
			t.points[*slot], *slot = gap, noSlot
			t.living--
		}
		if u.ID != 0 {
			*slot, t.points = int32(len(t.points)), append(t.points, u.Point)
			t.living++
		}
	}
}

func (t *Tree) move(slot int, to *Point) {
	t.points[slot] = *to
	if slot >= t.sorted {
		return
	}
	for n := len(t.nodes)/2 + slot/leafSize; n > 0 && t.nodes[n].stretch(to); {
		n /= 2
	}
}

// Search offers the tree's points to a search. It never declines.
func (t *Tree) Search(s *Search) bool {
	if t.effort > rebuildEffort*t.living {
		t.rebuild()
	}
	t.scan(s, t.sorted, len(t.points))
	effort := len(t.points) - t.sorted
	if t.sorted > 0 {
		effort += t.descend(s, 1, t.nodes[1].bound(&s.query.Centre))
	}
	if t.changed {
		t.effort += effort
	}
	return true
}

// scan offers a search the points in a range of slots.
func (t *Tree) scan(s *Search, from, to int) {
	if t.labels == nil {
		s.Scan(t.points[from:to])
		return
	}
	for slot := from; slot < to; slot++ {
		if !t.labels.rejectsSlot(slot) {
			s.Scan(t.points[slot : slot+1])
		}
	}
}

// descend searches a node that has no better hit than bound, and returns the effort.
func (t *Tree) descend(s *Search, n int, bound Hit) int {
	if !bound.before(s.limit) || s.query.Box != nil && !s.query.Box.meets(&t.nodes[n]) || t.labels != nil && t.labels.rejectsNode(n) {
		return 1
	}
	if leaf := n - len(t.nodes)/2; leaf >= 0 {
		t.scan(s, leaf*leafSize, min((leaf+1)*leafSize, t.sorted))
		return leafSize
	}
	// Taking the more promising child first lets a search for the nearest skip the other.
	first, second := 2*n, 2*n+1
	a, b := t.nodes[first].bound(&s.query.Centre), t.nodes[second].bound(&s.query.Centre)
	if b.before(a) {
		first, second, a, b = second, first, b, a
	}
	return 2 + t.descend(s, first, a) + t.descend(s, second, b)
}
