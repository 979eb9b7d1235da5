package state

import "github.com/tnxrun/tnx/framework/state/heap"

// Item is Get for a whole number, and is faster.
func (t *Table) Item(index int) Value { return FromHeap(t.heap().Item(index)) }

// Numbers copies the values at the keys first, first+1 and so on. It stops when the slice is
// full or a value is no number, and returns how many it has copied.
func (t *Table) Numbers(to []float64, first int) int { return t.heap().Numbers(to, first) }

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
