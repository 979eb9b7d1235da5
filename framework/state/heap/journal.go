package heap

import (
	"iter"
	"slices"
)

// An epoch is the time between two marks. A key needs noting only once in each.
// Epochs are even, and the odd number after one stamps the tables that were made in it.
type epoch uint64

const epochStep, never = 2, ^epoch(0)

// notedInline is how many items have their bit in Table.noted, above those of the slots.
const notedInline = 64 - MaxSlots

// A Journal keeps tables and records their changes, so that they can be undone.
// The zero Journal is ready to use. It and its tables belong to one goroutine.
type Journal struct {
	// Clock is the tick that is running. It goes into the ids of objects.
	Clock int64
	// Base, if set, has objects that this journal's may refer to. Only then may they hold a cosmetic entity.
	Base *Journal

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
	// marked is the last mark, or where the last undo stopped.
	marked int
	// undone is told of each key of watched that is put back.
	watched *Table
	undone  func(key Value)

	// These are set by Seal.
	loaded   *Table
	language Language
	// adopting is spare room for a walk.
	adopting []Value
	arrivals arrivals
}

const pageSize = 512

// A change to a cell has no table, and has the cell for its key.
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
	j.keep(&t.header)
	return t
}

func (j *Journal) keep(h *header) {
	j.guard.journal, j.guard.keeper = j, j
	h.guard, h.stamp = &j.guard, j.epoch+1
}

// Release frees a table that has no history, and to which nothing else refers.
func (t *Table) Release() { t.guard = nil }

// Mark returns the present moment.
func (j *Journal) Mark() int {
	j.distinguish()
	j.epoch, j.marked = j.epoch+epochStep, j.end()
	return j.marked
}

// since yields the changes from a mark on, a page at a time.
func (j *Journal) since(mark int) iter.Seq[[]change] {
	return func(yield func([]change) bool) {
		skip := mark - j.base
		for i := skip / pageSize; i <= len(j.full); i++ {
			page := j.changes
			if i < len(j.full) {
				page = j.full[i]
			}
			if !yield(page[max(skip-i*pageSize, 0):]) {
				return
			}
		}
	}
}

// note adds the change that is about to be made to an object.
func (j *Journal) note(h *header, c change) {
	j.add(c)
	if o := h.guard.origin; o != nil {
		o.write(j, c)
	}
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
	j.arrivals.reset()
	j.undoing = true
	for range j.end() - to {
		if len(j.changes) == 0 {
			j.spare, j.changes = append(j.spare, j.changes), pop(&j.full)
		}
		c := pop(&j.changes)
		c.undo()
		if c.table == j.watched && c.table != nil {
			j.undone(c.key)
		}
	}
	j.undoing, j.epoch, j.marked = false, j.epoch+epochStep, to
}

// Watch has Undo report each key that it puts back in one table, so that a cache of the table can drop just those.
func (j *Journal) Watch(t *Table, undone func(key Value)) { j.watched, j.undone = t, undone }

func (c change) undo() {
	switch t := c.table; {
	case c.key.Is(kindWritten):
		(*part)(c.key.p).written = false
		if t != nil {
			t.Origin().writtenSlots = 0
		}
	case t == nil:
		c.key.Cell().Value = c.old
	case c.key.Is(kindMeta):
		t.Meta = c.old.Table()
	case !t.Ordered():
		t.Set(c.key, c.old)
	default:
		if o := t.Origin(); o != nil && o.part(c.key) != nil { // Code may have come to depend on its absence.
			o.part(c.key).vary()
		}
		t.revert(c.key, c.old)
	}
}

// Forget gives up the ability to undo to before a mark.
func (j *Journal) Forget(before int) {
	dead := min(max(before-j.base, 0)/pageSize, len(j.full))
	// As many pages as one call frees are enough for a game that goes on as it is.
	j.spare = slices.Delete(j.spare, min(dead, len(j.spare)), len(j.spare))
	j.spare = append(j.spare, j.full[:dead]...)
	j.full, j.base = slices.Delete(j.full, 0, dead), j.base+dead*pageSize
}

// logging returns the journal that must be told of a write to the table, or nil.
func (t *Table) logging() *Journal {
	j := t.Journal()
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
		j.note(&t.header, change{t, t.shape.keys[slot], t.slots[slot]})
		if o := t.Origin(); o != nil {
			o.writtenSlots |= 1 << slot
		}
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
		var old Value
		if index <= t.Len() || !t.Ordered() {
			old = t.Item(index)
		}
		j.note(&t.header, change{t, integer(index), old})
	}
}

// noteEntry is told whether the key is being removed, and so may lose its rank.
func (t *Table) noteEntry(e *entry, removing bool) {
	j, key := t.logging(), e.key
	if j == nil {
		j = t.Journal()
		if j != nil && !j.undoing {
			e.noted = j.epoch
		}
		return
	}
	if index, ok := listIndex(key); ok && t.Ordered() {
		key = marker(kindFar, uint64(index))
	}
	if e.noted&^1 != j.epoch {
		e.noted = j.epoch
		j.note(&t.header, change{t, key, e.value})
	}
	if removing && e.noted == j.epoch && t.Ordered() {
		e.noted++
		j.add(change{t, key, marker(kindRank, uint64(e.rank))})
	}
}

// SetMeta gives a table that is not frozen a metatable, or with nil none.
func (t *Table) SetMeta(meta *Table) {
	if t.Meta != meta {
		if j := t.logging(); j != nil && t.more().metaNoted != j.epoch {
			t.rest.metaNoted = j.epoch
			j.note(&t.header, change{t, marker(kindMeta, 0), t.MetaValue()})
		}
	}
	t.Meta = meta
}

// tidy keeps a kept table from filling up with removed keys. A free one lasts only for a tick.
func (t *Table) tidy(d *dict) bool {
	j := t.Journal()
	return j != nil && d != nil && d.tidy(j.epoch)
}
