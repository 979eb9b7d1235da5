package state

import (
	"image"
	"runtime"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// Item is Get for a whole number, and is faster.
func (t *Table) Item(index int) Value { return FromHeap(t.heap().Item(index)) }

// Numbers returns the values at the keys first, first+1 and so on: as many as the buffer has room for, up
// to the first that is no number. They may be the table's own, so do not change or keep them.
func (t *Table) Numbers(buffer []float64, first int) []float64 {
	return t.heap().Numbers(buffer, first)
}

// Cell is a short cut to t[row][index], for a row that is a list of the given length with nothing
// out of order. It reports false if the cell is no number, and may for any other reason.
func (t *Table) Cell(row, index, length int) (float64, bool) {
	return t.heap().Cell(row, index, length)
}

// Prefetch brings a rectangle of a list of rows into the CPU's cache, far sooner than reads
// of it in no order would. It changes nothing but the time that those take.
func (t *Table) Prefetch(cells image.Rectangle) {
	runtime.KeepAlive(t.heap().Prefetch(cells.Min.X, cells.Min.Y, cells.Max.X-1, cells.Max.Y-1))
}

// NewNumbers is NewList for numbers, and is faster. The table takes the slice over.
func (j *Journal) NewNumbers(numbers []float64) *Table {
	return (*Table)((*heap.Journal)(j).NewNumbers(withoutNegativeZero(numbers)))
}

// NewRecords returns a list of tables that have the same distinct keys, of which there must be some. It
// takes their values in turn from the numbers: x and y with 1, 2, 3, 4 give { {x=1, y=2}, {x=3, y=4} }.
func (j *Journal) NewRecords(keys []string, numbers []float64) *Table {
	return (*Table)((*heap.Journal)(j).NewRecords(keys, withoutNegativeZero(numbers)))
}

func withoutNegativeZero(numbers []float64) []float64 {
	for i := range numbers {
		numbers[i] += 0
	}
	return numbers
}
