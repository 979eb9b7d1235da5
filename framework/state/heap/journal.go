package heap

import (
	"slices"
)

// An epoch is the time between two marks. A key needs noting only once in each.
// Epochs are even, and the odd number after one stamps the tables that were made in it.
type epoch uint64

const epochStep = 2

// notedInline is how many items have their bit in Table.noted, above those of the slots.
const notedInline = 64 - MaxSlots

// A Journal keeps tables and records their changes, so that they can be undone.
// The zero Journal is ready to use. It and its tables belong to one goroutine.
type Journal struct {
	guard Guard
	names *Names
	epoch epoch
	// The changes are in pages: those that are full, oldest first, and then changes itself.
	full    [][]change
	changes []change
	// spare pages have been forgotten, and may still refer to tables.
	spare [][]change
	// base is the mark of the first change in the first page.
	base    int
	undoing bool
}

const pageSize = 512

type change struct {
	table    *Table
	key, old Value
}

// Use gives slots for these names to the tables that are made from now on.
func (j *Journal) Use(names *Names) { j.names = names }

// NewTable returns an empty table, with room for some items.
func (j *Journal) NewTable(items int) *Table {
	shape := shapeless
	if j.names != nil {
		shape = j.names.Empty()
	}
	return j.Keep(shape.NewTable(items))
}

// Keep takes on a free table, which is undone by forgetting it, and returns it.
func (j *Journal) Keep(t *Table) *Table {
	j.guard.journal = j
	t.guard, t.stamp = &j.guard, j.epoch+1
	return t
}

// Release frees a table that has no history, and to which nothing else refers.
func (t *Table) Release() { t.guard = nil }

// Mark returns the present moment.
func (j *Journal) Mark() int {
	j.epoch += epochStep
	return j.end()
}

func (j *Journal) end() int { return j.base + len(j.full)*pageSize + len(j.changes) }

func (j *Journal) add(c change) {
	if len(j.changes) == cap(j.changes) {
		if j.changes != nil {
			j.full = append(j.full, j.changes)
		}
		if len(j.spare) > 0 {
			j.changes = pop(&j.spare)[:0]
		} else {
			j.changes = make([]change, 0, pageSize)
		}
	}
	j.changes = append(j.changes, c)
}

func pop[T any](stack *[]T) (top T) {
	last := len(*stack) - 1
	top, (*stack)[last] = (*stack)[last], top
	*stack = (*stack)[:last]
	return top
}

// Undo returns every table that existed at a mark to what it was then.
func (j *Journal) Undo(to int) {
	j.undoing = true
	for range j.end() - to {
		if len(j.changes) == 0 {
			j.spare, j.changes = append(j.spare, j.changes), pop(&j.full)
		}
		c := pop(&j.changes)
		c.table.Set(c.key, c.old)
	}
	j.undoing = false
	j.epoch += epochStep
}

// Forget gives up the ability to undo to before a mark.
func (j *Journal) Forget(before int) {
	dead := min(max(before-j.base, 0)/pageSize, len(j.full))
	// As many pages as one call frees are enough for a game that goes on as it is.
	j.spare = slices.Delete(j.spare, min(dead, len(j.spare)), len(j.spare))
	j.spare = append(j.spare, j.full[:dead]...)
	j.full, j.base = slices.Delete(j.full, 0, dead), j.base+dead*pageSize
}

// logging returns the journal that must be told of a write to a guarded table, or nil.
func (t *Table) logging() *Journal {
	j := t.guard.journal
	if j == nil || t.stamp == j.epoch+1 || j.undoing {
		return nil
	}
	if t.stamp != j.epoch {
		t.stamp, t.noted = j.epoch, 0
		if t.rest != nil {
			clear(t.rest.notedItems)
		}
	}
	return j
}

func (t *Table) noteSlot(slot int) {
	if j := t.logging(); j != nil && t.noted>>slot&1 == 0 {
		t.noted |= 1 << slot
		j.add(change{t, t.shape.keys[slot], t.slots[slot]})
	}
}

func (t *Table) noteItem(index int) {
	j := t.logging()
	if j == nil {
		return
	}
	word, bit := &t.noted, MaxSlots+index-1
	if index > notedInline {
		r := t.more()
		if missing := index/64 + 1 - len(r.notedItems); missing > 0 {
			r.notedItems = append(r.notedItems, make([]uint64, missing)...)
		}
		word, bit = &r.notedItems[index/64], index%64
	}
	if *word>>bit&1 == 0 {
		*word |= 1 << bit
		j.add(change{t, integer(index), t.Item(index)})
	}
}

func (t *Table) noteEntry(e *entry) {
	if j := t.logging(); j != nil && e.noted != j.epoch {
		e.noted = j.epoch
		j.add(change{t, e.key, e.value})
	}
}
