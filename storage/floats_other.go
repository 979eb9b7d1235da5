//go:build !amd64 || purego

package storage

func decodeFloats[T Value](values *[batchLanes]T, cells *[batchLanes]uint32) {
	decodeFloatsPlain(values, cells)
}

func encodeFloats[T Value](cells *[batchLanes]uint32, values *[batchLanes]T, mask uint8) bool {
	return encodeFloatsPlain(cells, values, mask)
}
