// Package prefetch asks the CPU for memory before it is needed, and does not wait for it.
// It changes no result, and does nothing except on amd64.
package prefetch

import "unsafe"

// Value starts loading a value.
func Value[T any](p *T) { fetch(unsafe.Pointer(p), int(unsafe.Sizeof(*p))) }

// Head starts loading the first few cache lines of a slice.
func Head[T any](s []T) {
	const most = 512
	if len(s) > 0 {
		fetch(unsafe.Pointer(&s[0]), min(len(s)*int(unsafe.Sizeof(s[0])), most))
	}
}

// Ends starts loading the first element of a slice and the last.
func Ends[T any](s []T) {
	if len(s) > 0 {
		Value(&s[0])
		Value(&s[len(s)-1])
	}
}
