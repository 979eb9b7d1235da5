package portable

import (
	"math"

	"github.com/tnxrun/tnx/systems/internal/poly"
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quadrant, r := reduce(math.Abs(x))
	return oddIn(x, sinAt(quadrant, r).hi)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quadrant, r := reduce(math.Abs(x))
	return sinAt(quadrant+1, r).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quadrant, r := reduce(math.Abs(x))
	return oddIn(x, sinAt(quadrant, r).div(sinAt(quadrant+1, r)).hi)
}

// sinAt returns sin(quadrant × π/2 + r) for |r| ≤ π/4.
func sinAt(quadrant uint64, r pair) pair {
	z := float64(r.hi * r.hi)
	half := float64(z * 0.5)
	w := 1 - half
	var y pair
	if quadrant&1 == 0 {
		y = orderedSum(r.hi, float64(horner(z, poly.Sin[:])*z*r.hi)+float64(r.lo*w))
	} else {
		tail := float64(horner(z, poly.Cos[:])*z*z) - float64(r.hi*r.lo)
		y = orderedSum(w, (1-w-half)+tail)
	}
	if quadrant&2 != 0 {
		return y.neg()
	}
	return y
}

// oddIn extends an odd function to negative x, given y, its value at |x|.
func oddIn(x, y float64) float64 {
	return math.Float64frombits(math.Float64bits(y) ^ math.Float64bits(x)&(1<<63))
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
