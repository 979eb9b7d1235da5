package state

import "github.com/tnxrun/tnx/framework/state/heap"

// A Journal makes tables and records their changes, so that they can be undone.
// The zero Journal is ready to use. It and its tables belong to one goroutine.
type Journal heap.Journal

// A Mark is a moment in a journal.
type Mark int

// NewTable returns an empty table.
func (j *Journal) NewTable() *Table { return (*Table)((*heap.Journal)(j).NewTable(0)) }

// NewList returns a table that has n values at the keys 1 to n.
func (j *Journal) NewList(n int, value func(i int) Value) *Table {
	list := (*Table)((*heap.Journal)(j).NewTable(n))
	for i := range n {
		v := list.check(value(i))
		if v.IsNil() || list.heap().Len() != i || !list.heap().Push(v) {
			list.heap().SetItem(i+1, v)
		}
	}
	return list
}

// Mark returns the present moment.
func (j *Journal) Mark() Mark { return Mark((*heap.Journal)(j).Mark()) }

// Undo returns every table that existed at a mark to what it was then.
func (j *Journal) Undo(to Mark) { (*heap.Journal)(j).Undo(int(to)) }

// Forget gives up the ability to undo to before a mark.
func (j *Journal) Forget(before Mark) { (*heap.Journal)(j).Forget(int(before)) }
