package state

import "slices"

// An epoch is the time between two marks. A key needs noting only once in each.
type epoch uint64

// A Journal makes tables and records their changes, so that they can be undone.
// The zero Journal is ready to use. It and its tables belong to one goroutine.
type Journal struct {
	epoch   epoch
	changes []change
	// base is the mark of changes[0], and forgotten how many of them are dead.
	base, forgotten Mark
	// probe carries a key into a search without allocating.
	probe entry
}

type change struct {
	table    *Table
	key, old Value
}

// A Mark is a moment in a journal.
type Mark int

// NewTable returns an empty table.
func (j *Journal) NewTable() *Table { return &Table{journal: j, born: j.epoch} }

// Mark returns the present moment.
func (j *Journal) Mark() Mark {
	j.epoch++
	return j.base + Mark(len(j.changes))
}

// Undo returns every table that existed at a mark to what it was then.
func (j *Journal) Undo(to Mark) {
	undone := j.changes[to-j.base:]
	for _, c := range slices.Backward(undone) {
		c.table.put(c.table.find(c.key), c.key, c.old)
	}
	clear(undone)
	j.changes = j.changes[:to-j.base]
	j.epoch++
}

// Forget gives up the ability to undo to before a mark.
func (j *Journal) Forget(before Mark) {
	if dead := before - j.base; dead > j.forgotten {
		clear(j.changes[j.forgotten:dead])
		j.forgotten = dead
	}
	if 2*int(j.forgotten) > len(j.changes) {
		j.changes = slices.Delete(j.changes, 0, int(j.forgotten))
		j.base, j.forgotten = j.base+j.forgotten, 0
	}
}
