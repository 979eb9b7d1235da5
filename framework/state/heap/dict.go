package heap

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// The seeds differ from run to run, so that no script can aim at a collision. No order depends on them.
var stringSeed, wordSeed = maphash.MakeSeed(), rand.Uint64()

func hash(key Value) uint64 {
	word := key.bits
	switch kind := key.Kind(); {
	case kind == KindString:
		return maphash.String(stringSeed, key.Text())
	case kind > KindEntity:
		word += uint64(uintptr(key.p)) << kindBits // Go's collector does not move what is on the heap.
	}
	const odd = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(word^wordSeed, odd)
	high, low = bits.Mul64(high^low, odd)
	return high ^ low
}

// A dict is a hash table that remembers the order of insertion. An entry that is cleared
// keeps its place, so that an iteration can go on from it, until tidy is called.
// A nil *dict reads as empty.
type dict struct {
	entries []entry
	// index is open-addressed, and holds one more than each entry's place. A dict of
	// up to fewEntries has none.
	index []int32
	live  int
	// No entry before first is live.
	first int
	// Tidying last left this many entries, in that epoch.
	kept   int
	tidied epoch
	// disordered is set while the entries are not in order of rank.
	disordered bool
}

type entry struct {
	key, value Value
	// noted is the last epoch whose journal has the value from before it, plus 1 if it has the rank too.
	noted epoch
	// rank is only for an ordered table.
	rank rank
}

const fewEntries = 2

func (e *entry) has(key Value) bool {
	return e.key.Identical(key) || !e.key.Distinct(key) && e.key.Equal(key)
}

func (d *dict) size() int {
	if d == nil {
		return 0
	}
	return d.live
}

// place returns where a key's entry is, or -1.
func (d *dict) place(key Value) int {
	if d == nil {
		return -1
	}
	return d.probe(key, hash(key))
}

func (d *dict) probe(key Value, h uint64) int {
	if d.index == nil {
		return slices.IndexFunc(d.entries, func(e entry) bool { return e.has(key) })
	}
	for mask := uint64(len(d.index) - 1); d.index[h&mask] != 0; h++ {
		place := int(d.index[h&mask] - 1)
		if d.entries[place].has(key) {
			return place
		}
	}
	return -1
}

func (d *dict) get(key Value) Value { return d.at(d.place(key)) }

func (d *dict) at(place int) Value {
	if place < 0 {
		return Value{}
	}
	return d.entries[place].value
}

// add makes an empty entry for a key that has none, and returns its place.
func (d *dict) add(key Value) int {
	d.entries = append(d.entries, entry{key: key})
	if 2*len(d.entries) > len(d.index) {
		d.reindex()
	} else {
		d.link(len(d.entries) - 1)
	}
	return len(d.entries) - 1
}

func (d *dict) link(place int) {
	h, mask := hash(d.entries[place].key), uint64(len(d.index)-1)
	for d.index[h&mask] != 0 {
		h++
	}
	d.index[h&mask] = int32(place + 1)
}

func (d *dict) reindex() {
	d.index = nil
	if len(d.entries) <= fewEntries {
		return
	}
	d.index = make([]int32, 2<<bits.Len(uint(len(d.entries))))
	for place := range d.entries {
		if !d.entries[place].key.IsNil() {
			d.link(place)
		}
	}
}

// set stores in an entry, and returns the change in the number of keys.
func (d *dict) set(place int, v Value) (change int) {
	e := &d.entries[place]
	switch {
	case e.value.IsNil() && !v.IsNil():
		change, d.first = 1, min(d.first, place)
	case !e.value.IsNil() && v.IsNil():
		change = -1
	}
	e.value, d.live = v, d.live+change
	return change
}

// tidy drops the entries that were cleared before an epoch, if those are most of them, and reports whether it did.
func (d *dict) tidy(now epoch) bool {
	if d.tidied != now {
		d.kept = 0
	}
	if len(d.entries) <= 2*max(d.live, d.kept)+8 {
		return false
	}
	d.entries = slices.DeleteFunc(d.entries, func(e entry) bool { return e.value.IsNil() && (e.noted&^1 != now || e.key.IsNil()) })
	d.first, d.kept, d.tidied = 0, len(d.entries), now
	d.reindex()
	return true
}

// seek returns the place of the first live entry at or after one, or else the number of places.
func (d *dict) seek(place int) int {
	if d == nil {
		return 0
	}
	leading := place <= d.first
	place = max(place, d.first)
	for place < len(d.entries) && d.entries[place].value.IsNil() {
		place++
	}
	if leading {
		d.first = place
	}
	return place
}

// from is seek for the entry's key and value, or two nils.
func (d *dict) from(place int) (key, value Value) {
	place = d.seek(place)
	if place < d.places() {
		return d.entries[place].key, d.entries[place].value
	}
	return key, value
}

// places counts the entries, live or not.
func (d *dict) places() int {
	if d == nil {
		return 0
	}
	return len(d.entries)
}
