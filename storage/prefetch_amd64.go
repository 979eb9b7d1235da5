package storage

import "unsafe"

//go:noescape
func prefetchBytes(start unsafe.Pointer, size int)
