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
	if product, ok := powByProducts(x, y); ok {
		return product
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

// powByProducts is a short cut for a small whole y. It gives up on a result so near to halfway
// between two floats that the long way, which is good to about 62 bits, might round to the other.
func powByProducts(x, y float64) (float64, bool) {
	const most, margin = 8, 1 + 0x1p-4
	if y < 3 || y > most || y != math.Floor(y) || x < 0x1p-64 || x > 0x1p64 {
		return 0, false
	}
	p, n := product(x, x), int(y)-2
	for square := p; n >= 2; n -= 2 {
		p = p.mul(square)
	}
	if n == 1 {
		p = p.mul(pair{x, 0})
	}
	return p.hi, p.hi+float64(p.lo*margin) == p.hi
}
