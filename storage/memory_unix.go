//go:build unix

package storage

import "golang.org/x/sys/unix"

func reserveMemory(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
}

// commitMemory has nothing to do: the kernel backs a page when it is first written.
func commitMemory([]byte) {}

func releaseMemory(memory []byte) error { return unix.Munmap(memory) }
