package spatial

import (
	"math"
	"slices"
)

// A Sieve is a Tree whose points each have the same number of labels, such as a team. A search
// names one value to avoid for each label. Every node knows the labels that all its points
// share, so a crowd of one team is passed over as a whole, however many teams there are.
//
// The zero Sieve is empty.
type Sieve struct {
	tree   Tree
	labels labels
}

// labels has width values for each slot of a tree, and for each node.
type labels struct {
	width int
	// A node has NaN, which equals nothing, for a label in which its points may differ.
	slots, nodes []float64
	// avoided is those of the search in progress.
	avoided []float64
	spare   []float64 // for the next rebuild
}

// Apply makes one change. A removal needs no labels.
func (v *Sieve) Apply(u Update, values []float64) {
	t, l := &v.tree, &v.labels
	t.Apply([]Update{u})
	if u.ID == 0 {
		return
	}
	t.labels, l.width = l, len(values)
	slot := int(t.slots[u.Key])
	switch {
	case slot*l.width == len(l.slots):
		l.slots = append(l.slots, values...)
	case !slices.Equal(l.of(l.slots, slot), values):
		copy(l.of(l.slots, slot), values)
		for n := len(t.nodes)/2 + slot/leafSize; n > 0 && slot < t.sorted; n /= 2 {
			blend(l.of(l.nodes, n), values)
		}
	}
}

// Search offers a search the points that differ from avoided in every label.
func (v *Sieve) Search(s *Search, avoided []float64) {
	v.labels.avoided = avoided
	v.tree.Search(s)
}

func (l *labels) of(all []float64, i int) []float64 { return all[i*l.width:][:l.width] }

func (l *labels) rejectsNode(n int) bool    { return l.rejects(l.of(l.nodes, n)) }
func (l *labels) rejectsSlot(slot int) bool { return l.rejects(l.of(l.slots, slot)) }

func (l *labels) rejects(values []float64) bool {
	for i, v := range values {
		if v == l.avoided[i] {
			return true
		}
	}
	return false
}

// blend leaves in shared only what values has too.
func blend(shared, values []float64) {
	for i, v := range values {
		if shared[i] != v {
			shared[i] = math.NaN()
		}
	}
}

// reorder follows a rebuild, which has ordered the tree's keyed and not yet changed its slots.
func (l *labels) reorder(t *Tree) {
	sorted := l.spare[:0]
	for i := range t.keyed {
		sorted = append(sorted, l.of(l.slots, int(t.slots[t.keyed[i].Key]))...)
	}
	l.slots, l.spare = sorted, l.slots
	l.nodes = slices.Grow(l.nodes[:0], len(t.nodes)*l.width)[:len(t.nodes)*l.width]
	leaves := len(t.nodes) / 2
	for slot := range t.keyed {
		values := l.of(l.slots, slot)
		// The first point below a node sets its labels. A node with none is never entered.
		for n, room := leaves+slot/leafSize, leafSize; n > 0 && slot%room == 0; n, room = n/2, room*2 {
			copy(l.of(l.nodes, n), values)
		}
		blend(l.of(l.nodes, leaves+slot/leafSize), values)
	}
	for n := len(t.nodes) - 1; n > 1; n-- {
		if t.nodes[n].lowest != noID {
			blend(l.of(l.nodes, n/2), l.of(l.nodes, n))
		}
	}
}
