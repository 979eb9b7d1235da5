package scalar

import (
	"unsafe"
)

// enter runs native code from an op that has an entry, and returns the first op that is
// left to Go. While the collector is marking, it runs nothing and returns nil.
//
//go:noescape
func enter(m *Machine, o *op, r *registers, numberTag unsafe.Pointer) *op

// prefetch starts to load three lines into the cache, which is enough for most tables.
//
//go:noescape
func prefetch(p unsafe.Pointer)
