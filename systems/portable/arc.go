package portable

import (
	"math"

	"github.com/tnxrun/tnx/systems/internal/poly"
)

// Atan returns the arctangent of x, in [−π/2, π/2].
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y), in [−π, π].
func Atan2(y, x float64) float64 {
	switch longer := max(math.Abs(x), math.Abs(y)); {
	case math.IsNaN(longer):
		return math.NaN()
	case math.IsInf(longer, 1):
		x, y = direction(x), direction(y)
	case longer > poly.AtanMax:
		x, y = float64(x*0x1p-200), float64(y*0x1p-200)
	case longer < poly.AtanMin:
		x, y = float64(x*0x1p200), float64(y*0x1p200)
	}
	head, tail := angle(math.Abs(y), x)
	return oddIn(y, head+tail)
}

// Asin returns the arcsine of x, in [−π/2, π/2], or NaN if |x| > 1.
func Asin(x float64) float64 {
	sin := math.Abs(x)
	if !(sin <= 1) {
		return math.NaN()
	}
	cos := otherLeg(sin)
	head, tail := angle(sin, cos.hi)
	return oddIn(x, head+(tail-float64(sin*cos.lo)))
}

// Acos returns the arccosine of x, in [0, π], or NaN if |x| > 1.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	sin := otherLeg(x)
	head, tail := angle(sin.hi, x)
	return head + (tail + float64(x*sin.lo))
}

// angle returns Atan2(y, x) as an unrounded sum, for y ≥ 0 and a point that is
// the origin or within the range of the reduction.
func angle(y, x float64) (head, tail float64) {
	// The result is eighths × π/4 + turn × atan(short/long).
	short, long := y, math.Abs(x)
	eighths, turn := 0.0, 1.0
	if short > long {
		short, long = long, short
		eighths, turn = 2, -1
	}
	if math.Signbit(x) {
		eighths, turn = 4-eighths, -turn
	}

	var slope float64
	var base pair
	switch {
	case short > long*poly.AtanToOne:
		slope, base = 1, pair{poly.AtanOneHi, poly.AtanOneLo}
	case short > long*poly.AtanToHalf:
		slope, base = 0.5, pair{poly.AtanHalfHi, poly.AtanHalfLo}
	}
	// The lower bound turns the origin's 0/0 into 0.
	t := (short - float64(slope*long)) / max(long+float64(slope*short), poly.AtanMin)
	z := float64(t * t)
	rest := float64(horner(z, poly.Atan[:])*z*t) + base.lo

	lead := orderedSum(float64(eighths*poly.AtanOneHi)+float64(turn*base.hi), float64(turn*t))
	return lead.hi, lead.lo + (float64(eighths*poly.AtanOneLo) + float64(turn*rest))
}

// direction is a coordinate's share in the direction of a point at infinity.
func direction(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Copysign(1, x)
	}
	return math.Copysign(0, x)
}

// otherLeg returns √(1 − x²) for |x| ≤ 1.
func otherLeg(x float64) pair {
	square := sum(1, -x).mul(sum(1, x))
	root := math.Sqrt(square.hi)
	if root == 0 {
		return pair{}
	}
	return pair{root, square.add(product(root, -root)).hi / (root + root)}
}
