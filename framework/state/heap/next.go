package heap

import (
	"iter"
	"math"

	"github.com/tidwall/btree"
)

// Next returns the key after the given one and its value, or nil at the end. It starts
// from nil, and visits the list, the far items and then all other keys, each in the order
// of insertion. The given key may have been cleared. One that is no index and was never
// there stands for the first of the other keys, as it does in gopher-lua.
func (t *Table) Next(after Value) (key, value Value) {
	var far, other *dict
	if t.rest != nil {
		far, other = t.rest.far, t.rest.other
	}
	slot := 0
	if index, ok := listIndex(after); ok || after.IsNil() {
		if index < t.Len() {
			return t.itemAfter(index)
		}
		if key, value = far.from(far.place(integer(index)) + 1); !key.IsNil() {
			return key, value
		}
	} else if slot = t.shape.find(after) + 1; slot == 0 {
		if place := other.place(after); place >= 0 || len(t.slots) == 0 {
			return other.from(max(place, 0) + 1)
		}
		slot = 1
	}
	for ; slot < len(t.slots); slot++ {
		if !t.slots[slot].IsNil() {
			return t.shape.keys[slot], t.slots[slot]
		}
	}
	return other.from(0)
}

// itemAfter returns the first item of the list after an index, which is below Len.
func (t *Table) itemAfter(index int) (key, value Value) {
	if t.Solid() {
		return integer(index + 1), t.Item(index + 1)
	}
	r := t.rest
	leading := index <= r.first
	index = max(index, r.first)
	for t.items[index].IsNil() {
		index++
	}
	if leading {
		r.first = index
	}
	return integer(index + 1), t.items[index]
}

// All yields the keys and values in the order of Next.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for key, value := t.Next(Value{}); !key.IsNil() && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

// NextSorted is Next in the order of the keys, which must all be numbers, strings,
// booleans or entities. The given key need never have been in the table.
func (t *Table) NextSorted(after Value) (key, value Value) {
	if index := listRank(after); index < t.Len() {
		key, value = t.itemAfter(index)
	} else {
		for _, slot := range t.shape.sorted[t.shape.rank(after):] {
			if !t.slots[slot].IsNil() {
				key, value = t.shape.keys[slot], t.slots[slot]
				break
			}
		}
	}
	if t.Hashed() {
		if hashed := t.rest.hashedAfter(after); !hashed.IsNil() && (key.IsNil() || compare(hashed, key) < 0) {
			return hashed, t.Get(hashed)
		}
	}
	return key, value
}

// listRank counts the indexes of a list that do not sort after a key.
func listRank(key Value) int {
	switch f := key.Float(); {
	case key.IsNil(), key.IsNumber() && (f < 1 || math.IsNaN(f)):
		return 0
	case key.IsNumber() && f < maxIndex:
		return int(f)
	}
	return maxIndex
}

// hashedAfter returns the least key of the hash parts that is after the given one, or nil.
func (r *rest) hashedAfter(after Value) (least Value) {
	const few = 8
	parts := [...]*dict{r.far, r.other}
	if r.sorted == nil && r.far.places()+r.other.places() <= few {
		for _, d := range parts {
			for i := range d.places() {
				if e := &d.entries[i]; !e.value.IsNil() && compare(e.key, after) > 0 && (least.IsNil() || compare(e.key, least) < 0) {
					least = e.key
				}
			}
		}
		return least
	}
	if r.sorted == nil {
		r.sorted = btree.NewBTreeGOptions(func(a, b Value) bool { return compare(a, b) < 0 }, btree.Options{NoLocks: true})
		for _, d := range parts {
			for i := range d.places() {
				if e := &d.entries[i]; !e.value.IsNil() {
					r.sorted.Set(e.key)
				}
			}
		}
	}
	r.sorted.Ascend(after, func(key Value) bool {
		if compare(key, after) != 0 {
			least = key
		}
		return least.IsNil()
	})
	return least
}
