// Package cache asks the CPU for memory before it is needed.
package cache

import "unsafe"

// Fetch starts loading a value, and does not wait for it.
func Fetch[T any](p *T) { fetch(unsafe.Pointer(p), unsafe.Sizeof(*p)) }
