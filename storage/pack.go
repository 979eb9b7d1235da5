package storage

import "math/bits"

// packCellsPlain copies the cells of src whose lanes are set to the start of dst, with 0
// in place of any that equals zero. The length of src is a multiple of 8 and no lane
// beyond it is set. dst is at least as long, and the rest of it may be overwritten.
func packCellsPlain(dst, src []uint32, lanes Bitplane, zero uint32) {
	n := 0
	for w, word := range lanes {
		for ; word != 0; word &= word - 1 {
			cell := src[w*wordLanes+bits.TrailingZeros64(word)]
			if cell == zero {
				cell = 0
			}
			dst[n] = cell
			n++
		}
	}
}
