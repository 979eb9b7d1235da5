package cache

import "unsafe"

//go:noescape
func fetch(start unsafe.Pointer, size uintptr)
