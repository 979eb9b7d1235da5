package storage

import (
	"iter"
	"math/bits"
	"slices"
)

// A bank is up to 32 rows that a type has in one slab. A chunk accounts for its slots
// by bank, with a bit for each row, so that the rows which a sweep rewrites tick after
// tick are checked, moved and freed together.
type bank struct {
	slab  *slab
	kept  bool
	index uint16 // in Type.banks
	rows  []*Row
	// firstSlot is where the bank's slots start in Chunk.slots.
	firstSlot int
}

// A rowSet has a bit for each row of a bank.
type rowSet uint32

const bankRows = 32

// A slotUse is what one chunk has made of one slot of a bank.
type slotUse struct {
	// busy has the rows for which a kept frame names the slot, and committed those for
	// which it has been backed with memory.
	busy, committed rowSet
}

// ready reports whether rows can move to the slot at once, unless the reader holds it.
func (u *slotUse) ready(rows rowSet) bool { return u.committed&^u.busy&rows == rows }

func (c *Chunk) use(r *Row, at slot) *slotUse { return &c.slots[r.bank.firstSlot+int(at)] }

func (t *Type) addToBank(r *Row) {
	i := slices.IndexFunc(t.banks, func(b *bank) bool { return b.slab == r.slab && len(b.rows) < bankRows })
	if i < 0 {
		i = len(t.banks)
		t.banks = append(t.banks, &bank{slab: r.slab, kept: r.kept, index: uint16(i), firstSlot: t.slotCount})
		t.slotCount += r.slab.slots
	}
	b := t.banks[i]
	r.bank, r.bit, b.rows = b, 1<<len(b.rows), append(b.rows, r)
}

func (b *bank) each(rows rowSet) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for rows != 0 && yield(b.rows[bits.TrailingZeros32(uint32(rows))]) {
			rows &= rows - 1
		}
	}
}
