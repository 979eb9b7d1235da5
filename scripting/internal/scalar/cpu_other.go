//go:build !amd64

package scalar

import (
	"unsafe"
)

// enter leaves every op to Go, since native code is for amd64.
func enter(*Machine, *op, *registers, unsafe.Pointer) *op { return nil }

func prefetch(unsafe.Pointer) {}
