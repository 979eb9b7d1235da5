package kernel

import "math"

const (
	fixedOne = 1 << 16
	// A time step or a blend factor keeps more bits than a cell does: in Q16.16,
	// 1/60 would be wrong by one part in 4,000.
	fractionBits = 30
)

func float(cell uint32) float32 { return math.Float32frombits(cell) }
func integer(cell uint32) int64 { return int64(int32(cell)) }

// floatCell saturates x, which is not NaN. The largest finite number of either
// sign directly precedes its infinity.
func floatCell(x float32) uint32 {
	const infinity = 0x7f800000
	cell := math.Float32bits(x)
	if cell&math.MaxInt32 == infinity {
		cell--
	}
	return cell
}

// fixedCell saturates a count of Q16.16 steps.
func fixedCell(x int64) uint32 { return uint32(max(math.MinInt32, min(x, math.MaxInt32))) }

// dropFraction rounds the product of a cell and a fraction, ties to even.
func dropFraction(x int64) int64 {
	const half = 1 << (fractionBits - 1)
	return (x + (half - 1) + x>>fractionBits&1) >> fractionBits
}

// uniformCell converts a kernel's scalar operand to a cell.
func uniformCell(fixed bool, x float64) uint32 {
	if fixed {
		return uint32(int32(math.RoundToEven(clamp(x*fixedOne, math.MinInt32, math.MaxInt32))))
	}
	return math.Float32bits(float32(clamp(x, -math.MaxFloat32, math.MaxFloat32)))
}

// fraction converts a factor between 0 and 1 to a float32, or to an integer
// with fractionBits after the point.
func fraction(fixed bool, x float64) uint32 {
	x = clamp(x, 0, 1)
	if fixed {
		return uint32(math.RoundToEven(x * (1 << fractionBits)))
	}
	return math.Float32bits(float32(x))
}

// clamp limits x to [lo, hi], and takes NaN for zero.
func clamp(x, lo, hi float64) float64 {
	switch {
	case x < lo:
		return lo
	case x > hi:
		return hi
	case math.IsNaN(x):
		return 0
	}
	return x
}
