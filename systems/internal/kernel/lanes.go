package kernel

import "math/bits"

// laneCount returns the length that the fields share. Assembly checks no
// bounds, so it panics if they differ or if live is too short.
func laneCount(live []uint64, dst, src, other [][]uint32) int {
	n := len(dst[0])
	mismatch := 0
	for i := range dst {
		mismatch |= (len(dst[i]) ^ n) | (len(src[i]) ^ n)
	}
	for i := range other {
		mismatch |= len(other[i]) ^ n
	}
	if mismatch != 0 || n > 64*len(live) {
		panic("kernel: fields and bitplane differ in length")
	}
	return n
}

// liveRuns is the twins' walk over the bitplane, from lane start on. It calls
// run for each stretch [lo, hi) of live lanes, and copies src to dst in the
// dead lanes of mixed words.
func liveRuns(live []uint64, start int, dst, src [][]uint32, run func(lo, hi int)) {
	var hi int
	for lo, n := start, len(dst[0]); lo < n; lo = hi {
		word := live[lo/64]
		ahead, end := word>>(lo%64), min(lo&^63+64, n)
		switch {
		case word == 0:
			hi = end
		case ahead&1 != 0:
			hi = min(lo+bits.TrailingZeros64(^ahead), end)
			run(lo, hi)
		default:
			hi = min(lo+bits.TrailingZeros64(ahead), end)
			for i := range dst {
				copy(dst[i][lo:hi], src[i][lo:hi])
			}
		}
	}
}
