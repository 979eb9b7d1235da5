//go:build unix

package guard

import (
	"testing"

	"golang.org/x/sys/unix"
)

// fenced returns at least size bytes with a guard page on either side.
func fenced(tb testing.TB, size int) []byte {
	tb.Helper()
	page := unix.Getpagesize()
	size = (size + page - 1) / page * page
	mapping, err := unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		tb.Fatalf("map guarded memory: %v", err)
	}
	tb.Cleanup(func() {
		if err := unix.Munmap(mapping); err != nil {
			tb.Errorf("unmap guarded memory: %v", err)
		}
	})
	inside := mapping[page : page+size]
	if err := unix.Mprotect(inside, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		tb.Fatalf("open guarded memory: %v", err)
	}
	return inside
}
