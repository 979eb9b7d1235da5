// Package guard gives tests slices that border inaccessible memory, so that a
// kernel which strays by even one element faults instead of passing by luck.
package guard

import (
	"testing"
	"unsafe"
)

// Slice returns n zeroed elements that last until tb ends. A guard page lies
// directly after them if atEnd is set, and directly before them otherwise.
// Outside Unix the slice is ordinary memory.
func Slice[T uint32 | uint64 | float64](tb testing.TB, n int, atEnd bool) []T {
	tb.Helper()
	size := int(unsafe.Sizeof(T(0)))
	memory := fenced(tb, max(n, 1)*size)
	all := unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), len(memory)/size)
	if atEnd {
		return all[len(all)-n:]
	}
	return all[:n:n]
}
