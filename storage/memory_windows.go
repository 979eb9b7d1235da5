package storage

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserveMemory(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

// commitMemory backs reserved pages. Failing to is as fatal as a full Go heap.
func commitMemory(memory []byte) {
	_, err := windows.VirtualAlloc(uintptr(unsafe.Pointer(&memory[0])), uintptr(len(memory)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		panic("storage: out of memory: " + err.Error())
	}
}

func releaseMemory(memory []byte) error {
	return windows.VirtualFree(uintptr(unsafe.Pointer(&memory[0])), 0, windows.MEM_RELEASE)
}
