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
//
// An ordered table has no far items, and goes from an unknown key to the first after its list.
func (t *Table) Next(after Value) (key, value Value) {
	if t.Ordered() {
		if index, ok := listIndex(after); (ok || after.IsNil()) && index < t.Len() {
			return t.itemAfter(index)
		}
		return t.nextOrdered(after)
	}
	var far, other *dict
	if t.rest != nil {
		far, other = t.rest.far, t.rest.other
	}
	slot := 0
	if index, ok := listIndex(after); ok || after.IsNil() {
		if index < t.Len() {
			return t.itemAfter(index)
		}
		key, value = far.from(far.place(integer(index)) + 1)
		if !key.IsNil() {
			return key, value
		}
	} else {
		slot = t.shape.find(after) + 1
		if slot == 0 {
			if place := other.place(after); place >= 0 || len(t.slots) == 0 {
				return other.from(max(place, 0) + 1)
			}
			slot = 1
		}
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

// Entries is All without the list. The table must not change meanwhile.
func (t *Table) Entries(yield func(key, value Value) bool) {
	r := t.rest
	if r != nil && len(r.slotRanks) > 0 {
		for key, value := t.nextOrdered(Value{}); !key.IsNil() && yield(key, value); {
			key, value = t.nextOrdered(key)
		}
		return
	}
	if r != nil && !r.far.each(yield) {
		return
	}
	for slot, v := range t.slots {
		if !v.IsNil() && !yield(t.shape.keys[slot], v) {
			return
		}
	}
	if r != nil {
		r.other.ordered().each(yield)
	}
}

func (d *dict) each(yield func(key, value Value) bool) bool {
	for i := range d.places() {
		if e := &d.entries[i]; !e.value.IsNil() && !yield(e.key, e.value) {
			return false
		}
	}
	return true
}

// NextSorted is Next in the order of the keys: numbers, strings, booleans and entities. Any
// others follow, in the order of insertion. The given key need never have been in the table.
func (t *Table) NextSorted(after Value) (key, value Value) {
	if sortable(after) {
		key, value = t.nextSortable(after)
	}
	if !key.IsNil() || !t.Ordered() || !t.Hashed() {
		return key, value
	}
	if sortable(after) {
		after = Value{}
	}
	key, value = t.nextOrdered(after)
	for !key.IsNil() && sortable(key) {
		key, value = t.nextOrdered(key)
	}
	return key, value
}

// Sorted yields the keys and values in the order of NextSorted.
func (t *Table) Sorted(yield func(key, value Value) bool) {
	for key, value := t.NextSorted(Value{}); !key.IsNil() && yield(key, value); {
		key, value = t.NextSorted(key)
	}
}

func sortable(key Value) bool { return key.Kind() <= KindEntity }

func (t *Table) nextSortable(after Value) (key, value Value) {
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
	case key.IsNumber() && f < MaxList:
		return int(f)
	}
	return MaxList
}

// hashedAfter returns the least key of the hash parts that is after the given one, or nil.
func (r *rest) hashedAfter(after Value) (least Value) {
	const few = 8
	parts := [...]*dict{r.far, r.other}
	if r.sorted == nil && r.far.places()+r.other.places() <= few {
		for _, d := range parts {
			for i := range d.places() {
				if e := &d.entries[i]; !e.value.IsNil() && sortable(e.key) && compare(e.key, after) > 0 && (least.IsNil() || compare(e.key, least) < 0) {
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
				if e := &d.entries[i]; !e.value.IsNil() && sortable(e.key) {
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
