package heap

import (
	"cmp"
	"math/bits"
	"slices"
)

// An ordered table has two more things in its state than keys and values: how far its list
// goes, and the order in which its other keys were inserted.
//
// So the list grows and shrinks by rules that look only at that state, and a whole number
// beyond it is a key like any other. Each such key has a rank. A slot has its number for
// one, until a key goes in out of turn. Ranks are only ever compared, and are not saved.
//
// A key that is removed keeps its place until the epoch ends. That is as long as a loop over
// the table can last, and nothing else may depend on what a table used to have.

// A rank is a place in the order of insertion. The first is 1.
type rank uint64

// A Style says whether a table's order is part of its state.
type Style uint8

// The styles.
const (
	Unordered Style = iota
	// Ordered is for state that is passed by reference, as api 1 sees it.
	Ordered
	// Ordinary is Ordered for a table that api 2 has made or stored. Api 1 copies one.
	Ordinary
	styles
)

// Style returns the table's.
func (t *Table) Style() Style { return t.shape.style }

// Ordered reports whether the style is other than Unordered.
func (t *Table) Ordered() bool { return t.shape.style != Unordered }

// Restyle gives a table that has no history an ordered style.
func (t *Table) Restyle(style Style) {
	was := t.shape.style
	t.shape = t.shape.as(style)
	if r := t.rest; was == Unordered && t.Hashed() {
		parts := [...]*dict{r.other, r.far}
		r.far, r.other, r.sorted = nil, nil, nil
		for _, d := range parts {
			for i := range d.places() {
				// A removed key keeps its place, as it would in a slot.
				if e := &d.entries[i]; !e.value.IsNil() || d == parts[0] {
					place := r.addEntry(e.key)
					r.other.entries[place].noted = e.noted
					t.putEntry(place, e.value)
				}
			}
		}
	}
}

// freshen has the removed keys of a table that has just been kept count as removed in this epoch.
func (r *rest) freshen(now epoch) {
	if r != nil {
		for i := range r.other.places() {
			r.other.entries[i].noted = now
		}
	}
}

func (r *rest) newRank() rank {
	r.lastRank = max(r.lastRank, MaxSlots) + 1
	return r.lastRank
}

func (r *rest) newestRank() rank {
	if r == nil {
		return 0
	}
	return r.lastRank
}

func (t *Table) slotRank(slot int) rank {
	if r := t.rest; r != nil && slot < len(r.slotRanks) {
		return r.slotRanks[slot]
	}
	return rank(slot + 1)
}

func (t *Table) setSlotRank(slot int, to rank) {
	r := t.more()
	for len(r.slotRanks) <= slot {
		r.slotRanks = append(r.slotRanks, rank(len(r.slotRanks)+1))
	}
	r.slotRanks[slot] = to
}

// slotPlaced reports whether a slot's key has a place in the order.
func (t *Table) slotPlaced(slot int) bool {
	j := t.Journal()
	return !t.slots[slot].IsNil() || j == nil || t.stamp == j.epoch+1 || t.stamp == j.epoch && t.noted>>slot&1 != 0
}

func (t *Table) entryPlaced(e *entry) bool {
	j := t.Journal()
	return !e.value.IsNil() || j == nil || e.noted&^1 == j.epoch
}

// rankLast puts a slot's key after all the others.
func (t *Table) rankLast(slot int) {
	last := t.rest.newestRank() == 0 && t.Origin() == nil
	for later := slot + 1; last && later < len(t.slots); later++ {
		last = !t.slotPlaced(later)
	}
	if last {
		return
	}
	if j := t.logging(); j != nil {
		j.add(change{t, t.shape.keys[slot], marker(kindRank, uint64(t.slotRank(slot)))})
	}
	t.setSlotRank(slot, t.more().newRank())
}

// addEntry returns the place of a new entry, which is last in the order.
func (r *rest) addEntry(key Value) int {
	if r.other == nil {
		r.other = &dict{}
	}
	place := r.other.add(key)
	r.other.entries[place].rank = r.newRank()
	return place
}

// putEntry stores in an entry, and notes nothing.
func (t *Table) putEntry(place int, v Value) {
	r := t.rest
	before := r.other.live
	r.store(r.other, place, v)
	if index, ok := listIndex(r.other.entries[place].key); ok {
		r.indexes, r.highest = r.indexes+r.other.live-before, max(r.highest, index)
	}
}

// setHashed is Set for a key that has no slot and is not in the list. It reports whether the key is new.
func (t *Table) setHashed(key, v Value) bool {
	place := t.rest.hashedPlace(key)
	stale := place >= 0 && !t.entryPlaced(&t.rest.other.entries[place])
	if v.IsNil() && (place < 0 || stale) {
		return false
	}
	r := t.more()
	if stale {
		r.other.entries[place].key = Value{}
	}
	if stale || place < 0 {
		t.tidy(r.other)
		place = r.addEntry(key)
	}
	e := &r.other.entries[place]
	added := e.value.IsNil() && !v.IsNil()
	if t.guard != nil {
		t.noteEntry(e, v.IsNil())
	}
	t.putEntry(place, v)
	return added
}

func (r *rest) hashedPlace(key Value) int {
	if r == nil {
		return -1
	}
	return r.other.place(key)
}

// setOrderedItem is SetItem for a key that can be in a list.
func (t *Table) setOrderedItem(index int, v Value) {
	if r := t.rest; r != nil && index == t.Len()+1 && !v.IsNil() && r.mostlyHoles(len(t.items)) {
		t.spill()
	}
	switch length := t.Len(); {
	case index > length+1 || index > length && v.IsNil():
		if t.setHashed(integer(index), v) {
			t.gather(index)
		}
	case index > length:
		t.setListed(index, v)
		t.absorb()
	case !v.IsNil() || !t.Item(index).IsNil():
		t.setListed(index, v)
	}
}

func (t *Table) setListed(index int, v Value) {
	if t.guard != nil {
		t.noteItem(index)
	}
	t.place(index, v)
}

// unhash removes a whole number from the hash part, place and all, and returns its value.
func (t *Table) unhash(index int) Value {
	if t.rest == nil || index > t.rest.highest {
		return Value{}
	}
	place := t.rest.hashedPlace(integer(index))
	v := t.rest.other.at(place)
	if !v.IsNil() {
		t.setHashed(integer(index), Value{})
	}
	if place >= 0 {
		t.rest.other.entries[place].key = Value{}
	}
	return v
}

// absorb moves into the list the keys that its end has reached.
func (t *Table) absorb() {
	t.unhash(t.Len())
	for v := t.unhash(t.Len() + 1); !v.IsNil(); v = t.unhash(t.Len() + 1) {
		t.setListed(t.Len()+1, v)
	}
}

// gather moves all whole numbers into the list, if they would fill most of it. It looks each
// time that their number doubles, as of a grid whose first index is not 1.
func (t *Table) gather(newest int) {
	r, length := t.rest, t.Len()
	if r.indexes < leastFar || bits.OnesCount(uint(r.indexes)) != 1 || newest-length >= 2*r.indexes {
		return
	}
	last := 0
	for _, e := range r.other.entries {
		if index, ok := listIndex(e.key); ok && !e.value.IsNil() {
			last = max(last, index)
		}
		if last-length >= 2*r.indexes {
			return
		}
	}
	// As in absorb, a removed key loses its place only if the list reaches it.
	for index := length + 1; index <= last+1; index++ {
		if v := t.unhash(index); !v.IsNil() {
			t.setListed(index, v)
		}
	}
}

// spill is the reverse, for what follows the first hole of a list, so that a queue does not grow for ever.
func (t *Table) spill() {
	solid := t.Prefix()
	tail := slices.Clone(t.items[solid:])
	for i, v := range slices.Backward(tail) {
		if !v.IsNil() {
			t.setListed(solid+i+1, Value{})
		}
	}
	t.items = slices.Clone(t.items)
	for i, v := range tail {
		t.setHashed(integer(solid+i+1), v)
	}
}

// nextOrdered is Next for a key that is not before the end of the list.
func (t *Table) nextOrdered(after Value) (key, value Value) {
	var other *dict
	if t.rest != nil {
		other = t.rest.other.ordered()
	}
	var from rank
	place, slot := 0, -1
	if after.Is(KindString) {
		slot = t.shape.find(after)
	}
	if slot >= 0 && t.slotPlaced(slot) {
		from = t.slotRank(slot)
		place = other.after(from)
	} else if at := other.place(after); slot < 0 && at >= 0 && !after.IsNil() && t.entryPlaced(&other.entries[at]) {
		from, place = other.entries[at].rank, at+1
	}
	least := ^rank(0)
	place = other.seek(place)
	if place < other.places() {
		e := &other.entries[place]
		key, value, least = e.key, e.value, e.rank
	}
	inTurn := t.rest == nil || len(t.rest.slotRanks) == 0
	for slot = 0; slot < len(t.slots); slot++ {
		if r := t.slotRank(slot); r > from && r < least && !t.slots[slot].IsNil() {
			key, value, least = t.shape.keys[slot], t.slots[slot], r
			if inTurn {
				break
			}
		}
	}
	return key, value
}

// ordered returns the dict, having sorted its entries if an undo has left them out of order.
func (d *dict) ordered() *dict {
	if d != nil && d.disordered {
		slices.SortFunc(d.entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
		d.disordered, d.first = false, 0
		d.reindex()
	}
	return d
}

// after returns the place of the first entry that has a higher rank.
func (d *dict) after(r rank) int {
	if d == nil {
		return 0
	}
	place, _ := slices.BinarySearchFunc(d.entries, r+1, func(e entry, r rank) int { return cmp.Compare(e.rank, r) })
	return place
}

func (t *Table) rankOf(key Value) rank {
	if slot := t.shape.find(key); slot >= 0 {
		return t.slotRank(slot)
	}
	if place := t.rest.hashedPlace(key); place >= 0 {
		return t.rest.other.entries[place].rank
	}
	return 0
}

// revert undoes a change to an ordered table. It puts each value back in the part that it was in.
func (t *Table) revert(key, old Value) {
	if index, listed := listIndex(key); listed {
		t.place(index, old)
		return
	}
	if key.Is(kindFar) {
		key = integer(int(key.Payload()))
	}
	slot, place := t.shape.find(key), t.rest.hashedPlace(key)
	switch {
	case slot >= 0 && old.Is(kindRank):
		t.setSlotRank(slot, rank(old.Payload()))
		return
	case slot >= 0:
		t.slots[slot] = old
		return
	case place < 0 && old.IsNil():
		return
	case place < 0:
		place = t.more().addEntry(key)
	}
	if d := t.rest.other; !old.Is(kindRank) {
		t.putEntry(place, old)
	} else if e := &d.entries[place]; e.rank != rank(old.Payload()) {
		e.rank, d.disordered = rank(old.Payload()), true
	}
}

// Load stores a key that comes from a save, and is not in the list. With last, an ordered
// table has it last, even if it had the key already. The table must have no history that matters.
func (t *Table) Load(key, v Value, last bool) {
	index, isIndex := listIndex(key)
	if !t.Ordered() || isIndex && index <= t.Len()+1 {
		t.Set(key, v)
		return
	}
	if isIndex {
		t.setHashed(key, v)
	} else {
		t.Set(key, v)
	}
	if !last || v.IsNil() {
		return
	}
	if slot := t.shape.find(key); slot >= 0 {
		t.rankLast(slot)
	} else if e := &t.rest.other.entries[t.rest.hashedPlace(key)]; e.rank != t.rest.lastRank || t.Origin() != nil {
		e.rank, t.rest.other.disordered = t.rest.newRank(), true
	}
}

// LoadList is Load for the whole list, which may have holes.
func (t *Table) LoadList(items []Value) {
	for t.Len() > len(items) {
		t.setListed(t.Len(), Value{})
	}
	for i, v := range items {
		switch {
		case t.Ordered():
			t.unhash(i + 1)
			t.setListed(i+1, v)
		case t.Journal() == nil:
			t.place(i+1, v)
		default:
			t.SetItem(i+1, v)
		}
	}
}
