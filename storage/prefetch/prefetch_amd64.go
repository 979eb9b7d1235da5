package prefetch

import "unsafe"

//go:noescape
func fetch(start unsafe.Pointer, size int)
