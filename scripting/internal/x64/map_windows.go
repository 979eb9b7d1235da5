package x64

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// Map copies code to pages of its own, which can be run and cannot be written.
func Map(code []byte) ([]byte, error) {
	size := uintptr(len(code))
	address, err := windows.VirtualAlloc(0, size, windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	pages := unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	copy(pages, code)
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, new(uint32)); err != nil {
		Unmap(pages)
		return nil, err
	}
	return pages, nil
}

// Unmap frees what Map returned.
func Unmap(pages []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&pages[0])), 0, windows.MEM_RELEASE)
}
