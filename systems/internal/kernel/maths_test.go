package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/internal/poly"
	"github.com/tnxrun/tnx/systems/portable"
)

// A mathKernel is a strip function. Those of one argument ignore y.
type mathKernel struct {
	run    func(s Set, dst, y, x []float64)
	vector func(dst, y, x []float64) int
}

func unaryKernel(run func(Set, []float64, []float64), vector func(dst, x []float64) int) mathKernel {
	return mathKernel{
		func(s Set, dst, _, x []float64) { run(s, dst, x) },
		func(dst, _, x []float64) int { return vector(dst, x) },
	}
}

func commonNumber(r *rand.Rand) float64 {
	return anySign(r, pick(r, 0, 1, poly.AtanToHalf, poly.AtanToOne, r.Float64(), r.Float64()*7, r.Float64()*700,
		math.Ldexp(r.Float64(), -r.IntN(600)), float64(r.IntN(400))*math.Pi/2))
}

func rareNumber(r *rand.Rand) float64 {
	edge := pick(r, poly.TrigLimit, poly.ExpLimit, poly.AtanMin, poly.AtanMax)
	return anySign(r, pick(r, edge, math.Nextafter(edge, 0), math.Nextafter(edge, math.Inf(1)), edge*2*r.Float64(),
		math.SmallestNonzeroFloat64, math.MaxFloat64, math.Inf(1), math.NaN(), math.Float64frombits(r.Uint64())))
}

func (k mathKernel) compare(t *testing.T, simd Set, tr trial) {
	rareShare := pick(tr.Rand, 0, 0.1, 0.5)
	draw := func() float64 {
		if tr.Float64() < rareShare {
			return rareNumber(tr.Rand)
		}
		return commonNumber(tr.Rand)
	}
	dst, y, x := fill(tr, tr.numbers[0], tr.n, draw), fill(tr, tr.numbers[1], tr.n, draw), fill(tr, tr.numbers[2], tr.n, draw)
	if simd.SIMD() && rareShare == 0 {
		if done := k.vector(dst, y, x); done != tr.n/mathGroup*mathGroup {
			t.Fatalf("%v: the kernel gave up at (%v, %v)", tr, y[done:][:mathGroup], x[done:][:mathGroup])
		}
	}
	if tr.inPlace {
		dst = pick(tr.Rand, x, y)
	}
	want, ys, xs := make([]float64, tr.n), slices.Clone(y), slices.Clone(x)
	k.run(Set{}, want, ys, xs)
	k.run(simd, dst, y, x)
	for i, got := range dst {
		if math.Float64bits(got) != math.Float64bits(want[i]) {
			t.Fatalf("%v: lane %d, (%x, %x), is %x, and %x in the twin", tr, i, ys[i], xs[i], got, want[i])
		}
	}
}

func (k mathKernel) call(s Set, n int) func() {
	dst, y, x := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range dst {
		y[i], x[i] = float64(i%7-3), float64(i)*0.37-5
	}
	return func() { k.run(s, dst, y, x) }
}

func TestMathTwinsArePortable(t *testing.T) {
	y, x := []float64{1, -2, 3, 0, 5, -6}, []float64{0.5, 1e9, -3, -1, 40, 7}
	for name, f := range map[string]func(y, x float64) float64{
		"sinAVX2":   func(_, x float64) float64 { return portable.Sin(x) },
		"cosAVX2":   func(_, x float64) float64 { return portable.Cos(x) },
		"expAVX2":   func(_, x float64) float64 { return portable.Exp(x) },
		"atan2AVX2": portable.Atan2,
	} {
		k, dst := subjects[name].(mathKernel), make([]float64, len(x))
		k.run(Set{}, dst, y, x)
		for i, got := range dst {
			if want := f(y[i], x[i]); got != want {
				t.Errorf("%s: lane %d is %v, want %v", name, i, got, want)
			}
		}
		if !panics(func() { k.run(Select(true), dst, y, x[:3]) }) {
			t.Errorf("%s accepted a short input", name)
		}
	}
}
