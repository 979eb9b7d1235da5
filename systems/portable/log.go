package portable

import (
	"math"

	"github.com/tnxrun/tnx/systems/internal/poly"
)

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	whole, s := logReduce(x)
	z := float64(s.hi * s.hi)
	series := float64((float64(horner(z, atanhTaylor[:])*z)+fifth.hi)*z) + third.hi
	tail := s.lo + float64(series*z*s.hi)
	return whole.add(pair{s.hi, tail}.times(2)).hi
}

// Log10 returns the decimal logarithm of x. It is exact at powers of ten.
func Log10(x float64) float64 {
	if x <= 0 || !finite(x) {
		return Log(x)
	}
	const log10E = 0x1.bcb7b1526e50ep-02
	return logPair(x).mul(pair{log10E, math.Log10E - log10E}).hi
}

// logPair returns ln x for a finite x > 0, good to about 69 bits: Pow
// magnifies the error by up to 2¹⁰.
func logPair(x float64) pair {
	whole, s := logReduce(x)
	z := s.mul(s)
	series := fifth.add(pair{float64(z.hi * horner(z.hi, atanhTaylor[:])), 0})
	series = series.mul(z).add(third)
	series = series.mul(z).add(one)
	return whole.add(series.mul(s).times(2))
}

// logReduce writes ln x as whole + 2 atanh s, with |s| < 0.172 and whole a
// multiple of ln 2.
func logReduce(x float64) (whole, s pair) {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	whole = orderedSum(float64(float64(k)*poly.Ln2Hi), float64(float64(k)*poly.Ln2Lo))
	return whole, pair{m - 1, 0}.div(sum(m, 1))
}

// atanhTaylor is the series of atanh s, from s²⁷ down to s⁷.
var atanhTaylor = [...]float64{
	1.0 / 27, 1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17,
	1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7,
}
