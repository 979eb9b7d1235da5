package storage

import (
	"math"
	"strconv"
)

// Fixed32 is a Q16.16 number: it spans ±32768 in steps of 1/65536. Its methods
// round to the nearest step, ties to even, and saturate instead of wrapping.
type Fixed32 int32

const fixedOne = 1 << 16

// ToFixed returns the Fixed32 nearest to v, and 0 for NaN.
func ToFixed(v float64) Fixed32 {
	if v != v {
		return 0
	}
	return Fixed32(math.RoundToEven(clamp(v*fixedOne, math.MinInt32, math.MaxInt32)))
}

// Float64 returns f exactly.
func (f Fixed32) Float64() float64 { return float64(f) / fixedOne }

// Add returns f + g.
func (f Fixed32) Add(g Fixed32) Fixed32 { return saturate(int64(f) + int64(g)) }

// Sub returns f - g.
func (f Fixed32) Sub(g Fixed32) Fixed32 { return saturate(int64(f) - int64(g)) }

// Mul returns f × g.
func (f Fixed32) Mul(g Fixed32) Fixed32 { return quotient(int64(f)*int64(g), fixedOne) }

// Div returns f ÷ g. Dividing by zero saturates with the sign of f.
func (f Fixed32) Div(g Fixed32) Fixed32 {
	if g == 0 {
		return saturate(int64(f) << 32)
	}
	if g < 0 {
		return quotient(-int64(f)*fixedOne, -int64(g))
	}
	return quotient(int64(f)*fixedOne, int64(g))
}

func (f Fixed32) String() string { return strconv.FormatFloat(f.Float64(), 'f', -1, 64) }

// quotient rounds n/d for a positive d.
func quotient(n, d int64) Fixed32 {
	q, r := n/d, n%d
	if r < 0 {
		q, r = q-1, r+d
	}
	if 2*r+q&1 > d {
		q++
	}
	return saturate(q)
}

func saturate(v int64) Fixed32 { return Fixed32(max(math.MinInt32, min(v, math.MaxInt32))) }
