// Package poly holds the numbers that the scalar and AVX2 forms of the portable
// functions must agree on.
//
// Each polynomial interpolates its function at the Chebyshev nodes of the
// stated interval, and lists its coefficients from the highest power down.
//
// The kernel generator may not import an internal package, so it evaluates
// this file from source: keep it free of imports.
package poly

// Rounder is added to a number below 2⁵¹ in magnitude to round it to an
// integer, which is left in the low bits of the sum.
const Rounder = 0x1.8p52

// Reduction by quarter turns. π/2 is the sum of four parts. The first three
// have 33 bits, so their products with any quotient up to TrigLimit are exact.
const (
	TrigLimit = 0x1p20
	TwoOverPi = 0x1.45f306dc9c883p-01
	HalfPi1   = 0x1.921fb544p+00
	HalfPi2   = 0x1.0b4611a6p-34
	HalfPi3   = 0x1.3198a2ep-69
	HalfPi4   = 0x1.b839a252049c1p-104
)

// Sin is (sin r − r)/r³ as a polynomial in r², for |r| ≤ π/4.
var Sin = [...]float64{
	-0x1.ab17d373ff85ap-41,
	0x1.61217f0a8a4adp-33,
	-0x1.ae645412c42aap-26,
	0x1.71de3a546095p-19,
	-0x1.a01a01a019938p-13,
	0x1.111111111111p-07,
	-0x1.5555555555555p-03,
}

// Cos is (cos r − 1 + r²/2)/r⁴ as a polynomial in r², for |r| ≤ π/4.
var Cos = [...]float64{
	-0x1.907da2e3b0622p-37,
	0x1.1eeb68e8843f9p-29,
	-0x1.27e4fa17d95a2p-22,
	0x1.a01a019f4eaf8p-16,
	-0x1.6c16c16c16967p-10,
	0x1.5555555555555p-05,
}

// Reduction by powers of two. Ln2Hi has 40 bits, so its product with any
// exponent is exact. Within ±ExpLimit the exponential is a normal number.
const (
	ExpLimit = 708
	Log2E    = 0x1.71547652b82fep+00
	Ln2Hi    = 0x1.62e42fefa4p-01
	Ln2Lo    = -0x1.8432a1b0e2634p-43
)

// Exp is (eʳ − 1 − r)/r² as a polynomial in r, for |r| ≤ ln(2)/2.
var Exp = [...]float64{
	0x1.1f7301a8efa5cp-29,
	0x1.af4de6a36d4fcp-26,
	0x1.27e4db653346ep-22,
	0x1.71de0232f4775p-19,
	0x1.a01a01a6d84aap-16,
	0x1.a01a01abe78f9p-13,
	0x1.6c16c16c162d5p-10,
	0x1.11111111100dcp-07,
	0x1.5555555555556p-05,
	0x1.5555555555557p-03,
	0x1.p-01,
}

// Reduction of a slope in [0, 1]: it is measured from 1/2 above AtanToHalf and
// from 1 above AtanToOne. The high parts of the angles are multiples of 2⁻⁵⁰,
// so their sums are exact. While the longer side lies between AtanMin and
// AtanMax the reduction neither overflows nor underflows.
const (
	AtanToHalf = 0.375
	AtanToOne  = 0.75
	AtanMin    = 0x1p-900
	AtanMax    = 0x1p900
	AtanHalfHi = 0x1.dac670561bb5p-02
	AtanHalfLo = -0x1.2ea406ee84d0fp-55
	AtanOneHi  = 0x1.921fb54442d18p-01
	AtanOneLo  = 0x1.1a62633145c07p-55
)

// Atan is (atan t − t)/t³ as a polynomial in t², for |t| ≤ AtanToHalf.
var Atan = [...]float64{
	-0x1.69b4c63b53448p-06,
	0x1.52fc05a2ac14ep-05,
	-0x1.a625183df8ebep-05,
	0x1.e0ddff65e678ap-05,
	-0x1.1107878689be2p-04,
	0x1.3b133d319302ep-04,
	-0x1.745d13d109714p-04,
	0x1.c71c71b7ae4d2p-04,
	-0x1.2492492480925p-03,
	0x1.999999999989bp-03,
	-0x1.5555555555555p-02,
}
