package portable_test

import (
	"math"
	"math/big"
)

// The reference sums textbook series in arbitrary precision. It shares no
// constant or reduction with the code under test.

const (
	precision = 160
	// Reducing the largest float64 cancels over a thousand bits of π.
	piPrecision = 1300
)

type number = *big.Float

func num(x float64) number   { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func add(a, b number) number { return new(big.Float).Add(a, b) }
func sub(a, b number) number { return new(big.Float).Sub(a, b) }
func mul(a, b number) number { return new(big.Float).Mul(a, b) }
func quo(a, b number) number { return new(big.Float).Quo(a, b) }
func neg(a number) number    { return new(big.Float).Neg(a) }
func sqrt(a number) number   { return new(big.Float).Sqrt(a) }

// series sums terms from first on; term n is the one before × ratio × weight(n).
func series(first, ratio number, weight func(n float64) (over, under float64)) number {
	total, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(first.Prec()); n++ {
		over, under := weight(n)
		term = quo(mul(mul(term, ratio), num(over)), num(under))
		total = add(total, term)
	}
	return total
}

func oddPowers(n float64) (over, under float64) { return 2*n - 1, 2*n + 1 }

func atanSeries(x number) number { return series(x, neg(mul(x, x)), oddPowers) }

func logSeries(x number) number {
	s := quo(sub(x, num(1)), add(x, num(1)))
	return mul(num(2), series(s, mul(s, s), oddPowers))
}

var (
	ln2 = logSeries(num(2))
	pi  = func() number {
		arccot := func(n float64) number { return atanSeries(quo(num(1).SetPrec(piPrecision), num(n))) }
		return sub(mul(num(16), arccot(5)), mul(num(4), arccot(239)))
	}()
)

// divide returns the whole number of periods in x, and what is left.
func divide(x, period number) (*big.Int, number) {
	n, _ := quo(x, period).Int(nil)
	return n, sub(x, mul(new(big.Float).SetInt(n), period)).SetPrec(precision)
}

func refSin(x number) number {
	_, r := divide(x, add(pi, pi))
	return series(r, neg(mul(r, r)), func(n float64) (_, _ float64) { return 1, 2 * n * (2*n + 1) })
}

func refCos(x number) number { return refSin(add(x, quo(pi, num(2)))) }
func refTan(x number) number { return quo(refSin(x), refCos(x)) }

func refExp(x number) number {
	k, r := divide(x, ln2)
	m := series(num(1), r, func(n float64) (_, _ float64) { return 1, n })
	return new(big.Float).SetMantExp(m, int(k.Int64()))
}

func refLog(x number) number {
	m := new(big.Float)
	k := x.MantExp(m)
	return add(logSeries(m), mul(num(float64(k)), ln2))
}

var ln10 = refLog(num(10))

func refLog10(x number) number  { return quo(refLog(x), ln10) }
func refPow(x, y number) number { return refExp(mul(y, refLog(x))) }
func refSinh(x number) number   { return quo(sub(refExp(x), refExp(neg(x))), num(2)) }
func refCosh(x number) number   { return quo(add(refExp(x), refExp(neg(x))), num(2)) }
func refTanh(x number) number   { return quo(refSinh(x), refCosh(x)) }

func refAtan(x number) number {
	for range 3 {
		x = quo(x, add(num(1), sqrt(add(num(1), mul(x, x)))))
	}
	return mul(num(8), atanSeries(x))
}

func refAtan2(y, x number) number {
	a := refAtan(quo(y, x))
	if x.Sign() < 0 {
		return add(a, mul(pi, num(float64(y.Sign()))))
	}
	return a
}

func refAsin(x number) number { return refAtan2(x, sqrt(sub(num(1), mul(x, x)))) }
func refAcos(x number) number { return refAtan2(sqrt(sub(num(1), mul(x, x))), x) }

// ulps measures an error in units of the true value's last place.
func ulps(got float64, want number) float64 {
	if rounded, _ := want.Float64(); math.IsInf(rounded, 0) && got == rounded {
		return 0
	}
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	lastPlace := max(want.MantExp(nil)-53, -1074)
	e, _ := new(big.Float).SetMantExp(sub(num(got), want), -lastPlace).Float64()
	return math.Abs(e)
}
