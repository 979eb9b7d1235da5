package portable

import "math"

const (
	// Below nearZero, sinh x and tanh x round to x.
	nearZero = 0x1p-27
	// Above oneSided, e⁻ˣ is lost beside eˣ.
	oneSided = 25
)

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case math.Abs(x) < nearZero:
		return x
	}
	return oddIn(x, meanExp(math.Abs(x), -1))
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	return meanExp(math.Abs(x), 1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case math.Abs(x) < nearZero:
		return x
	case math.Abs(x) > oneSided:
		return oddIn(x, 1)
	}
	m, k := expPair(pair{math.Abs(x + x), 0})
	e := m.times(pow2(k))
	return oddIn(x, e.add(one.neg()).div(e.add(one)).hi)
}

// meanExp returns (eˣ + sign × e⁻ˣ)/2 for x ≥ 0.
func meanExp(x, sign float64) float64 {
	m, k := expPair(pair{min(x, expRange), 0})
	if x <= oneSided {
		m = m.add(pair{sign, 0}.div(m).times(pow2(-2 * k)))
	}
	return scale(m.hi, k-1)
}
