package heap

import (
	"slices"
	"unsafe"

	"github.com/tidwall/btree"
)

// A Table maps keys to values. A key that is absent reads as nil. Its methods know
// nothing of metatables, and leave it to the caller to keep from writing a frozen table
// and from using nil or NaN as a key.
type Table struct {
	header
	shape *Shape
	slots []Value
	// items is the list, unless that is packed. It never ends in nil.
	items []Value
	rest  *rest
	// Meta is the metatable. It may be assigned only while the table is free.
	Meta *Table
	// In the epoch of the stamp, noted has a bit for each slot and each of the first items
	// that the journal has the old value of.
	noted uint64
}

// rest is what most tables never need.
type rest struct {
	// packed is the list while that is long and has only numbers.
	packed []float64
	// The list has this many holes. It has none in items[:solid], and nothing else in items[:first].
	holes, solid, first int
	// notedItems goes on from Table.noted.
	notedItems []uint64

	far, other *dict
	// highest bounds the keys of far.
	highest int
	// sorted holds the live keys of both, from when they are first visited in order.
	sorted *btree.BTreeG[Value]
	// These are the last epochs in which a far item was written, and the metatable noted.
	farWritten, metaNoted epoch
	bookmark              bookmark

	// An ordered table has far's keys in other, and counts them. slotRanks may be shorter than the slots.
	indexes   int
	slotRanks []rank
	lastRank  rank
}

// NewTable returns a free table with room for some items, and with the shape's slots
// for the caller to fill.
func (s *Shape) NewTable(items int) *Table {
	n := len(s.keys)
	t, room := allocate(n + items)
	t.shape, t.slots = s, room[:n]
	if items > 0 {
		t.slots, t.items = room[:n:n], room[n:n]
	}
	return t
}

// NewSparseTable returns a free table of a shape with no names, for keys that are
// neither names nor a list. It wastes no room on those.
func (s *Shape) NewSparseTable() *Table { return &Table{shape: s} }

// allocate returns a table and at least n values, which for most are one object.
func allocate(n int) (*Table, []Value) {
	switch {
	case n == 0 || n == 3 || n == 4:
		both := new(struct {
			Table
			room [4]Value
		})
		return &both.Table, both.room[:]
	case n <= 2:
		both := new(struct {
			Table
			room [2]Value
		})
		return &both.Table, both.room[:]
	case n <= 6:
		both := new(struct {
			Table
			room [6]Value
		})
		return &both.Table, both.room[:]
	case n <= 8:
		both := new(struct {
			Table
			room [8]Value
		})
		return &both.Table, both.room[:]
	}
	return new(Table), make([]Value, n)
}

func (t *Table) more() *rest {
	if t.rest == nil {
		t.rest = &rest{}
	}
	return t.rest
}

// Value returns the table as a value.
func (t *Table) Value() Value { return Ref(KindTable, unsafe.Pointer(t), 0) }

// Shape returns the names of the slots.
func (t *Table) Shape() *Shape { return t.shape }

// Slots returns the value of each name in the shape. Only those of a free table may be changed.
func (t *Table) Slots() []Value { return t.slots }

// MetaValue returns the metatable as a value, which is nil if there is none.
func (t *Table) MetaValue() Value {
	if t.Meta == nil {
		return Value{}
	}
	return t.Meta.Value()
}

// Hashed reports whether the table may have keys besides those of its list and its slots.
func (t *Table) Hashed() bool { return t.rest != nil && (t.rest.far != nil || t.rest.other != nil) }

// Size returns the number of keys.
func (t *Table) Size() int {
	n := t.Len()
	for _, v := range t.slots {
		if !v.IsNil() {
			n++
		}
	}
	if r := t.rest; r != nil {
		n += r.far.size() + r.other.size() - r.holes
	}
	return n
}

// Get returns the value at a key.
func (t *Table) Get(key Value) Value {
	if index, ok := listIndex(key); ok {
		return t.Item(index)
	}
	if key.Is(KindString) {
		if slot := t.shape.find(key); slot >= 0 {
			return t.slots[slot]
		}
	}
	if t.rest == nil || key.IsNil() {
		return Value{}
	}
	return t.rest.other.get(key)
}

// Field is Get for a name.
func (t *Table) Field(name *Name) Value {
	if slot := t.shape.Slot(name.Value); slot >= 0 {
		return t.slots[slot]
	}
	if t.rest == nil || t.rest.other == nil {
		return Value{}
	}
	return t.rest.other.at(t.rest.other.probe(name.Value, name.hash))
}

// Set stores a value, or with nil removes the key.
func (t *Table) Set(key, v Value) {
	if index, ok := listIndex(key); ok {
		t.SetItem(index, v)
		return
	}
	if key.Is(KindString) {
		if slot := t.shape.find(key); slot >= 0 {
			t.SetSlot(slot, v)
			return
		}
		if t.mayExtend(v) && t.extend(t.shape.names.Find(key.Text()), v) {
			return
		}
	}
	t.setOther(key, v)
}

// SetField is Set for a name.
func (t *Table) SetField(name *Name, v Value) {
	if slot := t.shape.Slot(name.Value); slot >= 0 {
		t.SetSlot(slot, v)
	} else if !t.mayExtend(v) || !t.extend(name, v) {
		t.setOther(name.Value, v)
	}
}

// SetSlot is Set for a name in the table's shape.
func (t *Table) SetSlot(slot int, v Value) {
	if t.guard != nil {
		if t.slots[slot].IsNil() && t.Ordered() && !t.slotPlaced(slot) {
			if v.IsNil() {
				return
			}
			t.rankLast(slot)
		}
		t.noteSlot(slot)
	}
	t.slots[slot] = v
}

// mayExtend is false once there are other keys, so that the slots come before them all in the order
// of insertion. An ordered table has ranks for that.
func (t *Table) mayExtend(v Value) bool {
	return !v.IsNil() && t.shape.names != nil && (t.rest == nil || t.rest.other == nil || t.Ordered() && len(t.slots) < MaxSlots)
}

func (t *Table) extend(name *Name, v Value) bool {
	if name == nil || t.rest != nil && t.rest.other != nil && t.rest.other.probe(name.Value, name.hash) >= 0 {
		return false
	}
	next := t.shape.extend(name)
	if next == nil {
		return false
	}
	slot := len(t.slots)
	t.shape, t.slots = next, append(t.slots, Value{})
	if t.Ordered() {
		t.rankLast(slot)
	}
	if t.guard != nil {
		t.noteSlot(slot)
	}
	t.slots[slot] = v
	return true
}

// reslot gives the slots of an ordered table that has no history, and has too many names, to those that are
// likely to be written. It leaves some for names that are still to come.
func (t *Table) reslot(written func(name string) bool) {
	const crowded, spare = MaxSlots * 3 / 4, MaxSlots / 2
	if len(t.slots) <= crowded || t.shape.names == nil {
		return
	}
	var entries []entry
	room := MaxSlots - spare
	for key, v := range t.Entries {
		entries = append(entries, entry{key: key, value: v})
		if key.Is(KindString) && written(key.Text()) {
			room--
		}
	}
	guard, r := t.guard, t.more()
	t.guard, t.shape, t.slots = nil, t.shape.Empty(), nil
	r.other, r.sorted, r.slotRanks, r.lastRank, r.indexes = nil, nil, nil, 0, 0
	for _, e := range entries {
		switch {
		case e.key.Is(KindString) && written(e.key.Text()):
			t.Set(e.key, e.value)
		case e.key.Is(KindString) && !e.value.Is(KindFunction) && room > 0:
			t.Set(e.key, e.value)
			room--
		default:
			t.setHashed(e.key, e.value)
		}
	}
	t.guard = guard
}

// Extend is SetField for a free table that has room, and whose shape has been seen to
// become next on being given the name. The value is not nil. It reports whether it could.
func (t *Table) Extend(next *Shape, v Value) bool {
	n := len(t.slots)
	if n == cap(t.slots) || t.rest != nil {
		return false
	}
	t.shape, t.slots = next, t.slots[:n+1]
	t.slots[n] = v
	return true
}

// setOther never tidies a free table, in which a key that returns has its old place.
func (t *Table) setOther(key, v Value) {
	if t.Ordered() {
		t.setHashed(key, v)
		return
	}
	if v.IsNil() && (t.rest == nil || t.rest.other == nil) {
		return
	}
	r := t.more()
	if r.other == nil {
		r.other = &dict{}
	}
	place := r.other.place(key)
	if place < 0 {
		if v.IsNil() {
			return
		}
		t.tidy(r.other)
		place = r.other.add(key)
	}
	t.setEntry(r.other, place, v)
}

// setEntry reports whether the key is new.
func (t *Table) setEntry(d *dict, place int, v Value) bool {
	if t.guard != nil {
		t.noteEntry(&d.entries[place], v.IsNil())
	}
	return t.rest.store(d, place, v)
}

func (r *rest) store(d *dict, place int, v Value) bool {
	change := d.set(place, v)
	r.passBookmark(d.entries[place].key, v)
	switch key := d.entries[place].key; {
	case r.sorted == nil || !sortable(key):
	case change > 0:
		r.sorted.Set(key)
	case change < 0:
		r.sorted.Delete(key)
	}
	return change > 0
}

// Clone returns a free copy of a table that is not Hashed and has never been kept, with no metatable.
func (t *Table) Clone(style Style) *Table {
	twin := t.shape.as(style).NewTable(len(t.items))
	twin.items = append(twin.items, t.items...)
	copy(twin.slots, t.slots)
	if r := t.rest; r != nil {
		twin.rest = &rest{packed: slices.Clone(r.packed), holes: r.holes}
	}
	return twin
}

// Convert replaces each value of a Clone that is not nil or a number with another that is
// not nil, in the order of Next.
func (t *Table) Convert(convert func(Value) Value) {
	for _, part := range [...][]Value{t.items, t.slots} {
		for i, v := range part {
			if !v.IsNumber() && !v.IsNil() {
				part[i] = convert(v)
			}
		}
	}
}
