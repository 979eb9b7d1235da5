//go:build unix

package guard_test

import (
	"runtime/debug"
	"testing"
	"unsafe"

	"github.com/tnxrun/tnx/systems/internal/guard"
)

func faults(s []uint32, index int) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { faulted = recover() != nil }()
	*(*uint32)(unsafe.Add(unsafe.Pointer(&s[0]), 4*index)) = 1
	return false
}

func TestOnlyStrayAccessFaults(t *testing.T) {
	for _, n := range []int{1, 7, 1024, 5000} {
		first, last := guard.Slice[uint32](t, n, false), guard.Slice[uint32](t, n, true)
		if len(first) != n || len(last) != n {
			t.Fatalf("lengths are %d and %d, want %d", len(first), len(last), n)
		}
		if faults(first, 0) || faults(first, n-1) || faults(last, 0) || faults(last, n-1) {
			t.Errorf("%d elements: a write inside the slice faulted", n)
		}
		if !faults(first, -1) || !faults(last, n) {
			t.Errorf("%d elements: a write to the guard page went unnoticed", n)
		}
	}
}
