// Package state holds data that is not in components but is rolled back, saved
// and checksummed with them: a script's tnx.state, or a plugin's own.
//
// Its values are neutral between Go and any scripting language. Tables iterate
// in sorted order, so that their behaviour depends on their content and never on
// the history that produced it, and every write is noted in a [Journal].
package state

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Kind is the type of a value. Keys sort by kind first, in this order.
type Kind uint8

// The kinds.
const (
	KindNil Kind = iota
	KindNumber
	KindString
	KindBool
	KindEntity
	KindTable
)

func (k Kind) String() string {
	return [...]string{"nil", "number", "string", "boolean", "entity", "table"}[k]
}

// A Value is nil, a number, a string, a boolean, an entity or a table. The zero
// Value is nil. Values can be compared with ==, tables by identity.
type Value struct {
	number float64
	text   string
	// table is one of marks, for a value that is not nil or a table. That leaves a Value small enough for registers.
	table *Table
}

var marks [KindTable]Table

// Number returns a number. Negative zero becomes zero.
func Number(v float64) Value { return Value{table: &marks[KindNumber], number: float64(v) + 0} }

// String returns a string.
func String(v string) Value { return Value{table: &marks[KindString], text: v} }

// Bool returns a boolean.
func Bool(v bool) Value {
	if v {
		return Value{table: &marks[KindBool], number: 1}
	}
	return Value{table: &marks[KindBool]}
}

// Entity returns a reference to an entity.
func Entity(h storage.Handle) Value { return Value{table: &marks[KindEntity], number: float64(h)} }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch v.table {
	case nil:
		return KindNil
	case &marks[KindNumber]:
		return KindNumber
	case &marks[KindString]:
		return KindString
	case &marks[KindBool]:
		return KindBool
	case &marks[KindEntity]:
		return KindEntity
	}
	return KindTable
}

// Number returns the number, or 0 for another kind.
func (v Value) Number() float64 { return v.numberIf(KindNumber) }

// Text returns the string, or "" for another kind.
func (v Value) Text() string { return v.text }

// Bool returns the boolean, or false for another kind.
func (v Value) Bool() bool { return v.numberIf(KindBool) != 0 }

// Entity returns the handle, which may be stale, or 0 for another kind.
func (v Value) Entity() storage.Handle { return storage.Handle(v.numberIf(KindEntity)) }

// Table returns the table, or nil for another kind.
func (v Value) Table() *Table {
	if v.Kind() != KindTable {
		return nil
	}
	return v.table
}

func (v Value) numberIf(kind Kind) float64 {
	if v.table == &marks[kind] {
		return v.number
	}
	return 0
}

// CanBeKey reports whether the value has a place in the order of keys: nil, NaN
// and tables do not.
func (v Value) CanBeKey() bool {
	return v.Kind() != KindNil && v.Kind() != KindTable && v.number == v.number
}

// Heap returns the value as tables hold it. It is for a scripting plugin.
func (v Value) Heap() heap.Value {
	switch v.Kind() {
	case KindNumber:
		return heap.Number(v.number)
	case KindString:
		return heap.String(v.text)
	case KindBool:
		return heap.Bool(v.number != 0)
	case KindEntity:
		return heap.Handle(storage.Handle(v.number))
	case KindTable:
		return v.table.heap().Value()
	}
	return heap.Value{}
}

// FromHeap is the reverse of Value.Heap. It gives nil for a kind that state does not have.
func FromHeap(v heap.Value) Value {
	switch v.Kind() {
	case heap.KindNumber:
		return Value{table: &marks[KindNumber], number: v.Float()}
	case heap.KindString:
		return String(v.Text())
	case heap.KindBool:
		return Bool(v.Truth())
	case heap.KindEntity:
		return Entity(storage.Handle(v.Payload()))
	case heap.KindTable:
		return (*Table)(v.Table()).Value()
	}
	return Value{}
}
