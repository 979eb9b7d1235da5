package portable

import "math"

// Pow returns xʸ. A result that float64 can represent is returned exactly.
//
// A compiler may rely on three identities, which hold bit for bit: Pow(x, 1)
// is x, Pow(x, 2) is x*x, and Pow(x, 0.5) is math.Sqrt(x) for every x >= 0.
// The last makes Pow(−0, 0.5) equal −0, where C99 has +0.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 1:
		return x
	case y == 2:
		return float64(x * x)
	case y == 0.5 && x >= 0:
		return math.Sqrt(x)
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	}

	whole := y == math.Floor(y)
	if x < 0 && finite(x) && !whole {
		return math.NaN()
	}
	magnitude := powMagnitude(math.Abs(x), y)
	if half := float64(y * 0.5); whole && half != math.Floor(half) {
		return oddIn(x, magnitude)
	}
	return magnitude
}

// powMagnitude returns xʸ for x ≥ 0 and y ≠ 0.
func powMagnitude(x, y float64) float64 {
	if x == 1 {
		return 1
	}
	if x != 0 && finite(x) {
		if log := logPair(x); math.Abs(log.hi*y) < expRange {
			m, k := expPair(log.mul(pair{y, 0}))
			return scale(m.hi, k)
		}
	}
	if (x > 1) == (y > 0) {
		return math.Inf(1)
	}
	return 0
}
