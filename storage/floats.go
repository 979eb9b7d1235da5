package storage

import (
	"math"
	"math/bits"
)

// exponent is the bits of a float32 that are all set in a NaN or an infinity.
const exponent = 0x7f800000

// decodeFloatsPlain is Kind.Decode for a batch of float32 cells. T is float32 or float64.
func decodeFloatsPlain[T Value](values *[batchLanes]T, cells *[batchLanes]uint32) {
	for i, cell := range cells {
		values[i] = T(math.Float32frombits(cell) + 0)
	}
}

// encodeFloatsPlain is Kind.Encode for the lanes of a mask. If one of them would not be
// finite, it stores none and returns false.
func encodeFloatsPlain[T Value](cells *[batchLanes]uint32, values *[batchLanes]T, mask uint8) bool {
	encoded := *cells
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros8(mask)
		encoded[i] = math.Float32bits(float32(values[i]))
		if encoded[i]&exponent == exponent {
			return false
		}
	}
	*cells = encoded
	return true
}
