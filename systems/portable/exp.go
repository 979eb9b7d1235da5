package portable

import (
	"math"

	"github.com/tnxrun/tnx/systems/internal/poly"
)

// Beyond ±expRange the exponential, and half of it, is zero or infinite.
const expRange = 750

// Exp returns eˣ.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > expRange:
		return math.Inf(1)
	case x < -expRange:
		return 0
	}
	k := doublings(x)
	hi, lo := x-float64(k*poly.Ln2Hi), float64(k*poly.Ln2Lo)
	r := hi - lo
	lead := orderedSum(1, hi)
	tail := float64(horner(r, poly.Exp[:])*float64(r*r)) - lo
	return scale(lead.hi+(lead.lo+tail), int(k))
}

// doublings returns the integer nearest to x / ln 2.
func doublings(x float64) float64 {
	return float64(x*poly.Log2E) + poly.Rounder - poly.Rounder
}

// expPair returns eˣ as m × 2ᵏ, good to about 62 bits, for |x| ≤ expRange.
func expPair(x pair) (m pair, k int) {
	n := doublings(x.hi)
	r := sum(x.hi-float64(n*poly.Ln2Hi), x.lo-float64(n*poly.Ln2Lo))
	m = third.times(0.5).add(pair{float64(r.hi * horner(r.hi, expTaylor[:])), 0})
	m = m.mul(r).add(pair{0.5, 0})
	m = m.mul(r).add(one)
	return m.mul(r).add(one), int(n)
}

// expTaylor is 1/16! down to 1/4!.
var expTaylor = [...]float64{
	1.0 / 20922789888000, 1.0 / 1307674368000, 1.0 / 87178291200, 1.0 / 6227020800,
	1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880,
	1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24,
}
