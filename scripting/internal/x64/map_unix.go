//go:build unix

package x64

import "golang.org/x/sys/unix"

// Map copies code to pages of its own, which can be run and cannot be written.
func Map(code []byte) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		Unmap(pages)
		return nil, err
	}
	return pages, nil
}

// Unmap frees what Map returned.
func Unmap(pages []byte) { _ = unix.Munmap(pages) }
