package heap

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
)

// A Kind is the type of a value. Keys sort by kind first, in this order.
type Kind uint8

// The kinds. Those from KindFunction on are references that only a scripting language
// knows the meaning of.
const (
	KindNil Kind = iota
	KindNumber
	KindString
	KindBool
	KindEntity
	KindTable
	KindFunction
	KindObject
	KindView
	KindCell

	// A journal uses these in place of a key or a value.
	kindMeta    // the key of a table's metatable
	kindFar     // a whole number, in the hash part of an ordered table
	kindRank    // the rank that a key had
	kindWritten // a part of an object that loading made, which had not been written
)

const (
	kindBits = 4
	kindMask = 1<<kindBits - 1
)

// A Value is two words, and is never boxed. A number points at numberMark and has its
// bits beside that. Any other value has its kind in the low bits, under a length, a
// handle or whatever else the kind needs. Only nil and false point nowhere.
//
// The zero Value is nil. Compare values with Equal.
type Value struct {
	_    [0]func()
	p    unsafe.Pointer
	bits uint64
}

// The marks are targets for values that have nothing to point at.
var numberMark, handleMark, otherMark byte

// Number returns a number. The caller keeps negative zero out.
func Number(f float64) Value { return Value{p: unsafe.Pointer(&numberMark), bits: math.Float64bits(f)} }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{p: unsafe.Pointer(&otherMark), bits: uint64(KindBool) | 1<<kindBits}
	}
	return Value{bits: uint64(KindBool)}
}

// String returns a string, which shares the memory of s.
func String(s string) Value {
	if s == "" {
		return Value{p: unsafe.Pointer(&otherMark), bits: uint64(KindString)}
	}
	return Ref(KindString, unsafe.Pointer(unsafe.StringData(s)), uint64(len(s)))
}

// Handle returns an entity as state keeps it: a bare handle, which may be stale. It is
// Equal to any reference of KindEntity that has the handle as its payload.
func Handle(h storage.Handle) Value { return Ref(KindEntity, unsafe.Pointer(&handleMark), uint64(h)) }

// Ref returns a reference to p, which must not be nil, with 60 bits to spare.
func Ref(kind Kind, p unsafe.Pointer, payload uint64) Value {
	return Value{p: p, bits: uint64(kind) | payload<<kindBits}
}

func marker(kind Kind, payload uint64) Value { return Ref(kind, unsafe.Pointer(&otherMark), payload) }

// Pointer returns what Ref was given.
func (v Value) Pointer() unsafe.Pointer { return v.p }

// Payload returns what Ref was given.
func (v Value) Payload() uint64 { return v.bits >> kindBits }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.IsNumber() {
		return KindNumber
	}
	return Kind(v.bits & kindMask)
}

// Is reports whether the value is of a kind other than KindNumber.
func (v Value) Is(kind Kind) bool { return Kind(v.bits&kindMask) == kind && !v.IsNumber() }

// IsNumber reports whether the value is a number.
func (v Value) IsNumber() bool { return v.p == unsafe.Pointer(&numberMark) }

// IsNil reports whether the value is nil.
func (v Value) IsNil() bool { return v.p == nil && v.bits == 0 }

// IsHandle reports whether the value came from Handle.
func (v Value) IsHandle() bool { return v.p == unsafe.Pointer(&handleMark) }

// Truth is false of nil and false, and true of all else.
func (v Value) Truth() bool { return v.p != nil }

// Float returns a number, and means nothing for another kind.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// Text returns the string, or "" for another kind.
func (v Value) Text() string {
	if !v.Is(KindString) {
		return ""
	}
	return unsafe.String((*byte)(v.p), v.Payload())
}

// Ends returns the first and last bytes of a string that is not empty, which tell most apart.
func (v Value) Ends() [2]byte {
	return [2]byte{*(*byte)(v.p), *(*byte)(unsafe.Add(v.p, v.Payload()-1))}
}

// Table returns the table, or nil for another kind.
func (v Value) Table() *Table {
	if v.bits != uint64(KindTable) || v.IsNumber() {
		return nil
	}
	return (*Table)(v.p)
}

// Identical reports whether two values have the same two words. It implies Equal, but for NaN.
func (v Value) Identical(w Value) bool { return v.bits == w.bits && v.p == w.p }

// Distinct reports whether two values are unequal at a glance.
func (v Value) Distinct(w Value) bool { return v.bits != w.bits }

// Equal compares numbers, strings and entities by value, and all else by identity.
func (v Value) Equal(w Value) bool {
	switch {
	case v.bits != w.bits:
		return false
	case v.IsNumber() || w.IsNumber():
		return v.p == w.p && !math.IsNaN(v.Float())
	}
	return v.p == w.p || v.Is(KindEntity) || v.Is(KindString) && v.Text() == w.Text()
}

// compare orders the keys of state: numbers, strings, booleans and entities.
func compare(v, w Value) int {
	switch kind := v.Kind(); {
	case kind != w.Kind():
		return cmp.Compare(kind, w.Kind())
	case kind == KindNumber:
		return cmp.Compare(v.Float(), w.Float())
	case kind == KindString:
		return cmp.Compare(v.Text(), w.Text())
	}
	return cmp.Compare(v.bits, w.bits)
}
