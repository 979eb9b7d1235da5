package state

import (
	"iter"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// A Table maps keys to values. A key that is absent reads as nil.
type Table heap.Table

func (t *Table) heap() *heap.Table { return (*heap.Table)(t) }

// Value returns the table as a value.
func (t *Table) Value() Value { return Value{table: t} }

// Journal returns the journal that the table was made by.
func (t *Table) Journal() *Journal { return (*Journal)(t.heap().Journal()) }

// Len returns the length of the list that starts at key 1.
func (t *Table) Len() int { return t.heap().Prefix() }

// Size returns the number of keys.
func (t *Table) Size() int { return t.heap().Size() }

// Get returns the value at a key.
func (t *Table) Get(key Value) Value {
	if !key.CanBeKey() {
		return Value{}
	}
	return FromHeap(t.heap().Get(key.Heap()))
}

// Set stores a value, or with nil removes the key. It panics if the key cannot
// be one, or if the value is a table of another journal.
func (t *Table) Set(key, value Value) {
	if !key.CanBeKey() {
		panic("state: invalid key")
	}
	k, v := key.Heap(), t.check(value)
	if inner := v.Table(); inner != nil {
		t.heap().Attach(k, inner)
	}
	t.heap().Set(k, v)
}

func (t *Table) check(v Value) heap.Value {
	if inner := v.Table(); inner != nil && inner.Journal() != t.Journal() {
		panic("state: a table of another journal")
	}
	return v.Heap()
}

// Next returns the first key after the given one and its value, or nil at the
// end. It starts from nil, and the given key need not be present.
func (t *Table) Next(after Value) (key, value Value) {
	k, v := t.heap().NextSorted(after.Heap())
	return FromHeap(k), FromHeap(v)
}

// All yields the keys and values in order. The table may change meanwhile.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for key, value := t.Next(Value{}); key.Kind() != KindNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}
