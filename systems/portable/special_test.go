package portable_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/systems/portable"
)

var (
	inf     = math.Inf(1)
	negZero = math.Copysign(0, -1)
)

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func expect(t *testing.T, got, want float64, call ...any) {
	t.Helper()
	if !same(got, want) {
		t.Errorf("%v = %v, want %v", call, got, want)
	}
}

// Package math follows C99 wherever an argument or a result is zero, infinite
// or NaN, so it is the oracle there.
func TestSpecialValues(t *testing.T) {
	values := []float64{math.NaN()}
	for _, v := range []float64{0, 0.5, 1, 1.5, 2, 3, 2001, 1 << 53, math.MaxFloat64, inf} {
		values = append(values, v, -v)
	}
	special := func(x float64) bool { return x == 0 || math.IsInf(x, 0) || math.IsNaN(x) }
	for _, f := range functions {
		binary := f.name == "Pow" || f.name == "Atan2"
		for _, x := range values {
			for _, y := range values {
				want := f.std(x, y)
				if f.name == "Pow" && x == 0 && y == 0.5 {
					want = x
				}
				if special(x) || binary && special(y) || special(want) {
					expect(t, f.eval(x, y), want, f.name, x, y)
				}
			}
		}
	}
}

func TestLandmarks(t *testing.T) {
	expect(t, portable.Sin(math.Pi/2), 1, "Sin π/2")
	expect(t, portable.Cos(math.Pi), -1, "Cos π")
	expect(t, portable.Atan2(0, -1), math.Pi, "Atan2 0 −1")
	expect(t, portable.Atan(1), math.Pi/4, "Atan 1")
	expect(t, portable.Asin(1), math.Pi/2, "Asin 1")
	expect(t, portable.Acos(-1), math.Pi, "Acos −1")
	expect(t, portable.Exp(1), math.E, "Exp 1")
	expect(t, portable.Log(math.E), 1, "Log e")
	expect(t, portable.Log(2), math.Ln2, "Log 2")
}

// These are the closest that a float64 comes to a quarter turn: below the
// limit of the fast reduction, and overall.
func TestHardestReductions(t *testing.T) {
	for _, x := range []float64{0x1.6c6cbc45dc8dep5, 0x1.6ac5b262ca1ffp849} {
		if e := ulps(portable.Cos(x), refCos(num(x))); e > 1 {
			t.Errorf("Cos(%x) is off by %.2f ulp", x, e)
		}
	}
}

func TestPowersOfTen(t *testing.T) {
	for n := -22; n <= 22; n++ {
		expect(t, portable.Pow(10, float64(n)), math.Pow10(n), "Pow", 10, n)
	}
	for n := -307; n <= 308; n++ {
		expect(t, portable.Log10(math.Pow10(n)), float64(n), "Log10 of 1e", n)
	}
}

func TestRepresentablePowersAreExact(t *testing.T) {
	for n := -1074; n <= 1023; n++ {
		expect(t, portable.Pow(2, float64(n)), math.Ldexp(1, n), "Pow", 2, n)
	}
	for base := 2.0; base < 500; base++ {
		for n, want := 1.0, base; want < 1<<53; n, want = n+1, want*base {
			expect(t, portable.Pow(base, n), want, "Pow", base, n)
			expect(t, portable.Pow(base*base, n/2), want, "Pow", base*base, n/2)
			expect(t, portable.Pow(-base, n), want*(1-2*math.Mod(n, 2)), "Pow", -base, n)
		}
	}
}

func TestPowIdentities(t *testing.T) {
	values := []float64{0, negZero, 1, -1, math.SmallestNonzeroFloat64, math.MaxFloat64, inf, -inf, math.NaN()}
	r := rand.NewPCG(3, 4)
	for range 10000 {
		values = append(values, anything(r))
	}
	for _, x := range values {
		expect(t, portable.Pow(x, 1), x, "Pow", x, 1)
		expect(t, portable.Pow(x, 2), x*x, "Pow", x, 2)
		if x >= 0 {
			expect(t, portable.Pow(x, 0.5), math.Sqrt(x), "Pow", x, 0.5)
		}
	}
}
