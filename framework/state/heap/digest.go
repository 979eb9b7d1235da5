package heap

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// CanonicalNaN replaces the NaN that a CPU made, whose bits differ between CPUs.
const CanonicalNaN = 0x7ff8 << 48

// mix is the one step of every digest. Replays hold the results, so it may never change.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return high ^ low + a + bits.RotateLeft64(b, 32)
}

func scalarDigest(v Value) uint64 {
	switch {
	case v.IsNumber() && math.IsNaN(v.Float()):
		return CanonicalNaN
	case v.IsNumber():
		return v.bits
	case v.Is(KindString):
		return xxhash.Sum64String(v.Text())
	}
	return ^v.bits
}

// digest takes an object's id for the object.
func (v Value) digest() uint64 {
	if h := v.header(); h != nil {
		return h.id + v.bits
	}
	return scalarDigest(v)
}

// Digest returns a hash of how state differs from what it was at the last mark, and must be
// followed by the next. Its cost is that of the changes, however much state there is.
//
// It sums a hash of the object's id, the key and the value, for each value that is not what it was, and
// for everything in the new objects that those reach. The order of new keys counts too. So it knows
// nothing of a write that was put back, or of an object that was made and dropped.
func (j *Journal) Digest() uint64 {
	j.distinguish()
	sum, fresh := j.survey()
	clear(fresh)
	return sum
}

// surveyed is the stamp of a new object that survey has met.
const surveyed epoch = 0

// survey returns the digest, and the new objects that are in it. The caller clears the slice, which is lent.
func (j *Journal) survey() (sum uint64, fresh []Value) {
	d := digester{journal: j, fresh: j.adopting[:0]}
	for page := range j.since(j.marked) {
		for i := range page {
			if c := &page[i]; !d.slotNumber(c) {
				d.change(c)
			}
		}
	}
	for i := 0; i < len(d.fresh); i++ {
		d.object(d.fresh[i])
	}
	j.adopting = d.fresh
	return d.sum, d.fresh
}

// slotNumber is change for the usual one, from a number to another in a slot that has been met before.
// It reports whether it was that.
func (d *digester) slotNumber(c *change) bool {
	t := c.table
	if t == nil || !c.old.IsNumber() {
		return false
	}
	known := d.knownSlot(t, c.key)
	if known.shape != t.shape || !known.key.Identical(c.key) {
		return false
	}
	now := t.slots[known.slot]
	if !now.IsNumber() || math.IsNaN(now.Float()) {
		return false
	}
	if now.bits != c.old.bits && t.id != 0 {
		d.sum += mix(mix(t.id, known.digest), now.bits)
	}
	return true
}

func (d *digester) knownSlot(t *Table, key Value) *knownSlot {
	const spread = 0x9e3779b97f4a7c15
	return &d.slots[uint64(uintptr(key.p)^uintptr(unsafe.Pointer(t.shape))<<8)*spread>>(64-slotBits)]
}

func (d *digester) change(c *change) {
	switch t := c.table; {
	case c.old.Is(kindRank) || c.key.Is(kindWritten):
	case t == nil:
		if cell := c.key.Cell(); !Same(cell.Value, c.old) {
			d.add(cell.id, c.key, cell.Value)
		}
	case t.id != 0 && !d.repeats(c):
		if slot := t.shape.Slot(c.key); slot >= 0 {
			*d.knownSlot(t, c.key) = knownSlot{t.shape, c.key, slot, d.value(c.key)}
		}
		if now := t.changed(c.key); !Same(now, c.old) {
			d.add(t.id, c.key, now)
			if c.old.IsNil() {
				d.inserted(t, c.key)
			}
		}
	}
}

// repeats reports whether a key has been met before. One that has moved between the list and the
// far items may have been noted in each.
func (d *digester) repeats(c *change) bool {
	if r := c.table.rest; r == nil || r.farWritten != d.journal.epoch || !c.key.IsNumber() {
		return false
	}
	if d.met == nil {
		d.met = map[tableItem]bool{}
	}
	met := d.met[tableItem{c.table, c.key.bits}]
	d.met[tableItem{c.table, c.key.bits}] = true
	return met
}

// Same is Equal, except that NaN is the same as NaN.
func Same(v, w Value) bool {
	if v.IsNumber() && w.IsNumber() {
		return v.bits == w.bits || math.IsNaN(v.Float()) && math.IsNaN(w.Float())
	}
	return v.Equal(w)
}

// changed returns what is now in the place that a change is about.
func (t *Table) changed(key Value) Value {
	switch {
	case key.Is(KindString):
		if slot := t.shape.Slot(key); slot >= 0 {
			return t.slots[slot]
		}
	case key.Is(kindMeta):
		return t.MetaValue()
	case key.Is(kindFar):
		return t.rest.other.get(integer(int(key.Payload())))
	case t.Ordered():
		if index, listed := listIndex(key); listed && index > t.Len() {
			return Value{}
		}
	}
	return t.Get(key)
}

type digester struct {
	journal *Journal
	sum     uint64
	// fresh holds the new objects that have been met.
	fresh []Value
	met   map[tableItem]bool
	// These remember recent strings and slots, which are mostly the same few.
	texts [16]struct {
		text   Value
		digest uint64
	}
	slots [1 << slotBits]knownSlot
}

const slotBits = 7

type knownSlot struct {
	shape  *Shape
	key    Value
	slot   int
	digest uint64
}

type tableItem struct {
	table *Table
	key   uint64
}

func (d *digester) add(id uint64, key, v Value) { d.sum += mix(mix(id, d.value(key)), d.value(v)) }

// inserted covers the order of a table. New keys follow all the old ones, so it is enough to say which follows each.
func (d *digester) inserted(t *Table, key Value) {
	if _, listed := listIndex(key); listed || key.Is(kindMeta) || !t.Ordered() {
		return
	}
	if key.Is(kindFar) {
		key = integer(int(key.Payload()))
	}
	if next, _ := t.nextOrdered(key); !next.IsNil() {
		d.add(^t.id, key, next)
	}
}

func (d *digester) value(v Value) uint64 {
	if v.Is(KindString) {
		known := &d.texts[uintptr(v.p)>>3%uintptr(len(d.texts))]
		if !known.text.Identical(v) {
			known.text, known.digest = v, scalarDigest(v)
		}
		return known.digest
	}
	if h := v.header(); h != nil && h.stamp == d.journal.epoch+1 {
		h.stamp, d.fresh = surveyed, append(d.fresh, v.Object())
	}
	return v.digest()
}

func (d *digester) object(object Value) {
	id := object.header().id
	switch t := object.Table(); {
	case t != nil:
		d.add(id, marker(kindMeta, 0), t.MetaValue())
		for index := 1; index <= t.Len(); index++ {
			if v := t.Item(index); !v.IsNil() {
				d.add(id, integer(index), v)
			}
		}
		for key, v := range t.Entries {
			if t.Ordered() {
				id++
			}
			d.add(id, key, v)
		}
	case object.Is(KindCell):
		d.add(id, Value{}, object.Cell().Value)
	default:
		symbol := d.journal.language.Symbol(object)
		d.add(id, Value{}, String(symbol.Name))
		for i, c := range object.Function().Cells {
			if capture := &symbol.Captures[i]; !capture.Bound {
				d.add(id, String(capture.Name), c.Captured())
			}
		}
	}
}
