package portable

import "math"

// A pair is the unevaluated sum hi + lo, good for about 100 bits. Its methods
// take and return normalised pairs, in which hi is the sum rounded to float64.
type pair struct{ hi, lo float64 }

// sum returns a + b exactly.
func sum(a, b float64) pair {
	s := a + b
	fromB := s - a
	return pair{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum returns a + b exactly, provided that a is a multiple of b's last
// place, as it is when |a| ≥ |b|.
func orderedSum(a, b float64) pair {
	s := a + b
	return pair{s, (a - s) + b}
}

// product returns a × b exactly, for factors far from overflow and underflow.
func product(a, b float64) pair {
	ah, al := split(a)
	bh, bl := split(b)
	p := float64(a * b)
	return pair{p, float64(ah*bh) - p + float64(ah*bl) + float64(al*bh) + float64(al*bl)}
}

// split cuts x into halves of 26 bits, whose products are exact.
func split(x float64) (hi, lo float64) {
	c := float64(x * (1<<27 + 1))
	hi = c - (c - x)
	return hi, x - hi
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) add(b pair) pair {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a pair) mul(b pair) pair {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a pair) div(b pair) pair {
	q := a.hi / b.hi
	p := product(q, b.hi)
	rest := (a.hi - p.hi - p.lo) + (a.lo - float64(q*b.lo))
	return orderedSum(q, rest/b.hi)
}

// times multiplies by a power of two.
func (a pair) times(power float64) pair {
	return pair{float64(a.hi * power), float64(a.lo * power)}
}

var (
	one   = pair{1, 0}
	third = pair{1.0 / 3, 0x1p-54 / 3}
	fifth = pair{1.0 / 5, -0x1p-54 / 5}
)

// horner evaluates a polynomial given from the highest power down.
func horner(x float64, coefficients []float64) float64 {
	p := coefficients[0]
	for _, c := range coefficients[1:] {
		p = float64(p*x) + c
	}
	return p
}

// pow2 returns 2ᵏ for −1022 ≤ k ≤ 1023.
func pow2(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// scale returns x × 2ᵏ for x near 1. Its two steps reach infinity and the
// subnormals with a single rounding.
func scale(x float64, k int) float64 { return float64(x * pow2(k/2) * pow2(k-k/2)) }
