package portable

import (
	"math"
	"math/bits"

	"github.com/tnxrun/tnx/systems/internal/poly"
)

// reduce writes a finite x ≥ 0 as quadrant × π/2 + r, with |r| ≤ π/4. Only the
// two low bits of the quadrant are meaningful.
func reduce(x float64) (quadrant uint64, r pair) {
	if x > poly.TrigLimit {
		return reduceHuge(x)
	}
	rounded := float64(x*poly.TwoOverPi) + poly.Rounder
	k := rounded - poly.Rounder
	a := orderedSum(x-float64(k*poly.HalfPi1), float64(k*-poly.HalfPi2))
	b := orderedSum(a.hi, float64(k*-poly.HalfPi3))
	return math.Float64bits(rounded), pair{b.hi, a.lo + b.lo - float64(k*poly.HalfPi4)}
}

// reduceHuge is Payne and Hanek's reduction. It multiplies x by a window of
// 192 bits of 2/π: earlier bits only add whole turns, and later ones are too
// small to matter, as no float64 is within 2⁻⁶² of a quarter turn.
func reduceHuge(x float64) (quadrant uint64, r pair) {
	raw := math.Float64bits(x)
	mantissa, exponent := raw&(1<<52-1)|1<<52, int(raw>>52)-1075
	start := uint(exponent + 62)
	window := func(i uint) uint64 {
		word, shift := start/64+i, start%64
		return twoOverPi[word]<<shift | twoOverPi[word+1]>>(64-shift)
	}

	spill, low := bits.Mul64(mantissa, window(2))
	top, middle := bits.Mul64(mantissa, window(1))
	middle, carry := bits.Add64(middle, spill, 0)
	top += mantissa*window(0) + carry

	hi, lo := top<<2|middle>>62, middle<<2|low>>62
	quadrant = top>>62 + hi>>63
	if hi>>63 != 0 {
		return quadrant, radians(^hi, ^lo).neg()
	}
	return quadrant, radians(hi, lo)
}

// radians converts a 128-bit binary fraction of a quarter turn.
func radians(hi, lo uint64) pair {
	const halfPi = 0xc90fdaa22168c235 // π/2 × 2⁶³
	zeros := bits.LeadingZeros64(hi)
	angle, _ := bits.Mul64(hi<<zeros|lo>>(64-zeros), halfPi)
	const rest = 1<<11 - 1
	return orderedSum(float64(angle&^rest), float64(angle&rest)).times(pow2(-63 - zeros))
}

// twoOverPi is 2/π in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}
