package storage_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

func TestEncodeRoundsAndSaturates(t *testing.T) {
	const step = 0x1p-16
	inf := math.Inf(1)
	for kind, cases := range map[storage.Kind][][2]float64{
		storage.KindFloat: {
			{1 + 0x1p-24, 1}, {1 + 0x3p-24, 1 + 0x1p-22}, {inf, math.MaxFloat32}, {-1e300, -math.MaxFloat32},
			{0x1p-149, 0x1p-149}, {-1e-300, 0},
		},
		storage.KindFixed: {
			{step / 2, 0}, {1.5 * step, 2 * step}, {-2.5 * step, -2 * step}, {32768, 32768 - step}, {-inf, -32768},
		},
		storage.KindInt:  {{-3, -3}, {1 << 31, math.MaxInt32}, {-inf, math.MinInt32}},
		storage.KindUint: {{-1, 0}, {1 << 31, 1 << 31}, {inf, math.MaxUint32}},
	} {
		for _, c := range cases {
			if got := kind.Decode(encode(t, kind, c[0])); math.Float64bits(got) != math.Float64bits(c[1]) {
				t.Errorf("%s stores %v as %v, want %v", kind, c[0], got, c[1])
			}
		}
	}
}

func TestARejectedWriteChangesNothing(t *testing.T) {
	s := newStore(t, storage.Config{})
	e := spawn(t, s, crate, 1)[0]
	reject := func(kind storage.Kind, v float64, want error) {
		row := e.Type().Row(storage.FieldID{Component: body, Index: int(kind)})
		equal(t, row.String(), e.Set(row, v), want)
		equal(t, row.String(), row.SetDefault(v) != nil, true)
		equal(t, row.String(), e.Get(row), 0)
	}
	for kind := range storage.KindEntity + 1 {
		reject(kind, math.NaN(), storage.ErrNaN)
		if !kind.Real() {
			reject(kind, 0.5, storage.ErrFraction)
		}
	}
	for kind, limit := range map[storage.Kind]float64{
		storage.KindBool: 2, storage.KindEnum: enumMembers, storage.KindName: 1, storage.KindEntity: 1 << 46,
	} {
		reject(kind, limit, storage.ErrRange)
		reject(kind, -1, storage.ErrRange)
	}
}

func TestFixedArithmeticRoundsAsFloat64Does(t *testing.T) {
	operand := rapid.OneOf(rapid.Int32(), rapid.SampledFrom([]int32{math.MinInt32, math.MaxInt32, 1 << 15, 2 << 16, -2 << 16}))
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			f, g := storage.Fixed32(operand.Draw(t, "f")), storage.Fixed32(operand.Draw(t, "g"))
			x, y := f.Float64(), g.Float64()
			equal(t, "the sum", f.Add(g), storage.ToFixed(x+y))
			equal(t, "the difference", f.Sub(g), storage.ToFixed(x-y))
			equal(t, "the product", f.Mul(g), storage.ToFixed(x*y))
			equal(t, "the quotient", f.Div(g), storage.ToFixed(x/y))
		}
	})
}
