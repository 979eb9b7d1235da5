//go:build avogen

package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// fractionBits is the precision of a factor between 0 and 1.
const fractionBits = 30

// fixeds is arithmetic on eight lanes of Fixed32.
type fixeds struct{ *generator }

// A product holds eight 64-bit lanes.
type product struct{ even, odd value }

// add saturates. A sum has wrapped if its sign differs from that of both terms.
func (f fixeds) add(a, b value) value {
	sum := f.apply(f.VPADDD, a, b)
	wrapped := f.and(f.xor(sum, a), f.xor(sum, b))
	limit := f.xor(f.apply(f.VPSRAD, a, operand.U8(31)), f.u32(math.MaxInt32))
	return singles(f).choose(wrapped, limit, sum)
}

// mul multiplies exactly by a fraction that is the same in every lane.
func (f fixeds) mul(a, fraction value) product {
	odd := f.apply(f.VMOVSHDUP, a)
	return product{f.apply(f.VPMULDQ, a, fraction), f.apply(f.VPMULDQ, odd, fraction)}
}

func (f fixeds) difference(a, b product) product {
	return product{f.apply(f.VPSUBQ, a.even, b.even), f.apply(f.VPSUBQ, a.odd, b.odd)}
}

// round drops a product's fraction bits, with ties to even, and returns the
// low 32 bits of each result. It narrows first, to round all lanes at once.
func (f fixeds) round(p product) value {
	floor := f.interleave(
		f.apply(f.VPSRLQ, p.even, operand.U8(fractionBits)),
		f.apply(f.VPSLLQ, p.odd, operand.U8(32-fractionBits)))
	rest := f.and(f.interleave(p.even, f.apply(f.VMOVSLDUP, p.odd)), f.u32(1<<fractionBits-1))
	rest = f.apply(f.VPADDD, rest, f.and(floor, f.u32(1)))
	minusOneIfUp := f.apply(f.VPCMPGTD, rest, f.u32(1<<(fractionBits-1)))
	return f.apply(f.VPSUBD, floor, minusOneIfUp)
}

func (f fixeds) interleave(even, odd value) value {
	result := f.YMM()
	f.VPBLENDD(operand.U8(0b10101010), odd, even, result)
	return result
}
