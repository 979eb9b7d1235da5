package heap

import "slices"

const (
	// MaxList bounds the keys that can be in a list.
	MaxList = 1 << 26
	// leastPacked is the length from which a list of numbers is packed.
	leastPacked = 64
	// leastFar is how many far items it takes before they may join the list.
	leastFar = 16
)

func listIndex(key Value) (int, bool) {
	if f := key.Float(); key.IsNumber() && f >= 1 && f < MaxList {
		return int(f), float64(int(f)) == f
	}
	return 0, false
}

func integer(n int) Value { return Number(float64(n)) }

// Items returns the list, or nothing if it is packed. An item of a free table may be
// changed from one value to another, if neither is nil.
func (t *Table) Items() []Value { return t.items }

// Packed returns the list if it is packed, and otherwise nothing. Only that of a free table may be changed.
func (t *Table) Packed() []float64 {
	if t.rest == nil {
		return nil
	}
	return t.rest.packed
}

// Len returns the last key of the list, which may have holes.
func (t *Table) Len() int { return len(t.items) + len(t.Packed()) }

// Solid reports whether the list has no holes.
func (t *Table) Solid() bool { return t.rest == nil || t.rest.holes == 0 }

// Prefix returns the largest n such that the keys 1 to n are all present.
func (t *Table) Prefix() int {
	if t.Solid() {
		return t.Len()
	}
	r := t.rest
	for !t.items[r.solid].IsNil() {
		r.solid++
	}
	return r.solid
}

// Item is Get for a whole number.
func (t *Table) Item(index int) Value {
	switch r := t.rest; {
	case uint(index-1) < uint(len(t.items)):
		return t.items[index-1]
	case r == nil:
		return Value{}
	case uint(index-1) < uint(len(r.packed)):
		return Number(r.packed[index-1])
	case index < 1 || index >= MaxList || t.Ordered():
		return r.other.get(integer(index))
	default:
		return r.far.get(integer(index))
	}
}

// SetItem is Set for a whole number.
func (t *Table) SetItem(index int, v Value) {
	switch length := t.Len(); {
	case index < 1 || index >= MaxList:
		t.setOther(integer(index), v)
	case t.Ordered():
		t.setOrderedItem(index, v)
	case index > length+1 || index > length && v.IsNil():
		t.setFar(index, v)
	default:
		if t.guard != nil {
			t.noteItem(index)
		}
		t.place(index, v)
		if index > length {
			t.absorbFar()
		} else if v.IsNil() && t.guard != nil {
			t.scatter()
		}
	}
}

// Push appends a value that is not nil to the list of a free table, if that is a simple
// matter, and reports whether it was.
func (t *Table) Push(v Value) bool {
	n := len(t.items)
	if n == cap(t.items) || t.rest != nil {
		return false
	}
	t.items = t.items[:n+1]
	t.items[n] = v
	return true
}

// SetList stores values from an index on, in a free table, as a constructor does: they
// all go in the list, whatever holes that leaves.
func (t *Table) SetList(first int, values []Value) {
	for i, v := range values {
		if t.Ordered() {
			t.unhash(first + i)
		} else {
			t.takeFar(first + i)
		}
		t.place(first+i, v)
	}
	switch {
	case len(values) == 0 || t.Len() != first+len(values)-1:
	case t.Ordered():
		t.absorb()
	default:
		t.absorbFar()
	}
}

// place stores in the list, and lengthens or shortens it to suit.
func (t *Table) place(index int, v Value) {
	t.rest.passBookmark(integer(index), v)
	if len(t.Packed()) > 0 && t.placePacked(index, v) {
		return
	}
	switch length := len(t.items); {
	case index > length && v.IsNil():
	case index > length:
		t.lengthen(index, v)
	case index == length && v.IsNil():
		t.shorten()
	default:
		if was := t.items[index-1]; was.IsNil() != v.IsNil() {
			t.more().changeHole(index, v.IsNil())
		}
		t.items[index-1] = v
	}
}

func (r *rest) changeHole(index int, opened bool) {
	if opened {
		r.holes, r.solid = r.holes+1, min(r.solid, index-1)
	} else {
		r.holes, r.first = r.holes-1, min(r.first, index-1)
	}
}

// placePacked unpacks the list and reports false if it cannot stay packed.
func (t *Table) placePacked(index int, v Value) bool {
	switch r := t.rest; {
	case v.IsNumber() && index <= len(r.packed):
		r.packed[index-1] = v.Float()
	case v.IsNumber() && index == len(r.packed)+1:
		r.packed = append(r.packed, v.Float())
	case v.IsNil() && index >= len(r.packed):
		r.packed = r.packed[:min(index-1, len(r.packed))]
	default:
		// The room to spare puts off packing again.
		t.items = make([]Value, len(r.packed), len(r.packed)+len(r.packed)/4+1)
		for i, f := range r.packed {
			t.items[i] = Number(f)
		}
		r.packed, r.solid, r.first = nil, 0, 0
		return false
	}
	return true
}

func (t *Table) lengthen(index int, v Value) {
	length := len(t.items)
	switch {
	case cap(t.items) == 0 && len(t.slots) == 0: // It was made empty, with room for whichever came first.
		t.items, t.slots = t.slots, nil
	case length == cap(t.items) && length >= leastPacked && index == length+1 && v.IsNumber() && t.pack():
		t.rest.packed = append(t.rest.packed, v.Float())
		return
	}
	if gap := index - 1 - length; gap > 0 {
		r := t.more()
		r.holes, r.solid = r.holes+gap, min(r.solid, length)
		t.items = append(t.items, make([]Value, gap)...)
	}
	t.items = append(t.items, v)
}

func (t *Table) pack() bool {
	if slices.ContainsFunc(t.items, func(v Value) bool { return !v.IsNumber() }) {
		return false
	}
	packed := make([]float64, len(t.items), 2*len(t.items))
	for i, v := range t.items {
		packed[i] = v.Float()
	}
	t.more().packed, t.items = packed, nil
	return true
}

// shorten drops the last item, and the holes before it.
func (t *Table) shorten() {
	n := len(t.items) - 1
	t.items[n] = Value{}
	for ; n > 0 && t.items[n-1].IsNil(); n-- {
		t.rest.holes--
	}
	t.items = t.items[:n]
	if r := t.rest; r != nil {
		r.first = min(r.first, n)
	}
}

// setFar stores beyond the end of the list. Once the far items would fill most of a
// longer list, they become one.
func (t *Table) setFar(index int, v Value) {
	if v.IsNil() && !t.Hashed() {
		return
	}
	r := t.more()
	if j := t.Journal(); j != nil {
		r.farWritten = j.epoch
	}
	place := r.far.place(integer(index))
	if place < 0 {
		if v.IsNil() {
			return
		}
		place = t.addFar(index)
	}
	if far := r.far; t.setEntry(far, place, v) && far.live >= leastFar && 2*far.live > r.highest-t.Len() {
		r.far, r.highest, r.sorted = nil, 0, nil
		for _, e := range far.entries {
			if !e.value.IsNil() {
				t.place(int(e.key.Float()), e.value)
			}
		}
	}
}

func (t *Table) addFar(index int) int {
	r := t.rest
	if r.far == nil {
		r.far = &dict{}
	} else if t.tidyFar() {
		r.highest = 0
		for _, e := range r.far.entries {
			r.highest = max(r.highest, int(e.key.Float()))
		}
	}
	r.highest = max(r.highest, index)
	return r.far.add(integer(index))
}

// tidyFar is tidy, but for a free table too. Where a far item is has never been kept for it.
func (t *Table) tidyFar() bool {
	if t.Journal() == nil {
		return t.rest.far.tidy(never)
	}
	return t.tidy(t.rest.far)
}

// takeFar removes an item that is joining the list, and returns it.
func (t *Table) takeFar(index int) (v Value) {
	if r := t.rest; r != nil {
		if place := r.far.place(integer(index)); place >= 0 {
			v = r.far.at(place)
			r.store(r.far, place, Value{})
			r.far.entries[place].key = Value{}
		}
	}
	return v
}

// absorbFar moves into the list the far items that its end has reached.
func (t *Table) absorbFar() {
	r := t.rest
	if r == nil || r.far == nil {
		return
	}
	t.takeFar(t.Len())
	for v := t.takeFar(t.Len() + 1); !v.IsNil(); v = t.takeFar(t.Len() + 1) {
		t.place(t.Len()+1, v)
	}
	if r.far.live == 0 {
		r.far, r.highest = nil, 0
	}
}

func (r *rest) mostlyHoles(length int) bool { return r.holes >= leastPacked && 4*r.holes >= 3*length }

// scatter turns the end of a list that is mostly holes into far items, so that a queue
// in state does not grow for ever.
func (t *Table) scatter() {
	r := t.rest
	if r == nil || !r.mostlyHoles(len(t.items)) {
		return
	}
	solid := t.Prefix()
	for i, v := range t.items[solid:] {
		if !v.IsNil() {
			index := solid + i + 1
			place := r.far.place(integer(index))
			if place < 0 {
				place = t.addFar(index)
			}
			r.store(r.far, place, v)
		}
	}
	t.items, r.holes, r.first = slices.Clone(t.items[:solid]), 0, 0
}
