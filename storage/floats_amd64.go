//go:build !purego

package storage

import "unsafe"

func decodeFloats[T Value](values *[batchLanes]T, cells *[batchLanes]uint32) {
	decodeSSE2(unsafe.Pointer(values), cells, unsafe.Sizeof(values[0]))
}

func encodeFloats[T Value](cells *[batchLanes]uint32, values *[batchLanes]T, mask uint8) bool {
	return encodeSSE2(cells, unsafe.Pointer(values), unsafe.Sizeof(values[0]), mask)
}

//go:noescape
func decodeSSE2(values unsafe.Pointer, cells *[batchLanes]uint32, size uintptr)

//go:noescape
func encodeSSE2(cells *[batchLanes]uint32, values unsafe.Pointer, size uintptr, mask uint8) bool
