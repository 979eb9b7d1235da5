//go:build !amd64

package storage

import "unsafe"

func prefetchBytes(unsafe.Pointer, int) {}
