package kernel

import (
	"encoding/binary"
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A body runs the twins in place on a single lane.
type body struct {
	*testing.T
	fixed bool
}

func inBothFormats(t *testing.T, test func(body)) {
	t.Run("float", func(t *testing.T) { test(body{t, false}) })
	t.Run("fixed", func(t *testing.T) { test(body{t, true}) })
}

// either picks the value for b's format.
func (b body) either(float, fixed float64) float64 {
	if b.fixed {
		return fixed
	}
	return float
}

func (b body) fields(values ...float64) (fields [][]uint32) {
	for _, v := range values {
		fields = append(fields, []uint32{uniformCell(b.fixed, v)})
	}
	return fields
}

func (b body) repeat(steps int, run func(Set, operands), state, other [][]uint32, k float64) {
	for range steps {
		run(Set{}, operands{b.fixed, state, state, other, k, []uint64{1}})
	}
}

func (b body) expect(fields [][]uint32, tolerance float64, want ...float64) {
	b.Helper()
	for i, f := range fields {
		got := b.either(float64(float(f[0])), float64(integer(f[0]))/fixedOne)
		if !(math.Abs(got-want[i]) <= tolerance) {
			b.Errorf("field %d is %v, want %v ± %v", i, got, want[i], tolerance)
		}
	}
}

func TestASecondOfMotion(t *testing.T) {
	inBothFormats(t, func(b body) {
		vel := b.fields(2)
		b.repeat(60, accelerate, vel, nil, -9.81/60)
		b.expect(vel, 5e-4, -7.81)

		pos := b.fields(1, 2, 3)
		b.repeat(60, integrate, pos, b.fields(600, -1, 0), 1.0/60)
		b.expect(pos, 5e-4, 601, 1, 3)
	})
}

func TestFixedTiesGoToEven(t *testing.T) {
	const step = 1.0 / fixedOne
	b := body{t, true}
	pos := b.fields(0, 0, 0)
	b.repeat(1, integrate, pos, b.fields(step, 3*step, -3*step), 0.5)
	b.expect(pos, 0, 0, 2*step, -2*step)
}

func TestSaturation(t *testing.T) {
	inBothFormats(t, func(b body) {
		hi, lo := b.either(math.MaxFloat32, 32768-1.0/fixedOne), b.either(-math.MaxFloat32, -32768)
		vel := b.fields(lo)
		b.repeat(1, accelerate, vel, nil, math.Inf(-1))
		b.expect(vel, 0, lo)

		pos := b.fields(hi, lo, lo)
		b.repeat(1, integrate, pos, b.fields(hi, lo, hi), 1)
		b.expect(pos, 0, hi, lo, hi+lo)

		visual := b.fields(lo, hi, hi)
		b.repeat(2, smooth, visual, b.fields(hi, lo, hi), 1)
		b.expect(visual, 0, hi, lo, hi)
	})
}

func TestSmoothingConverges(t *testing.T) {
	inBothFormats(t, func(b body) {
		visual, pos := b.fields(8, 0, -4), b.fields(0, 100, 4)
		b.repeat(1, smooth, visual, pos, 0.25)
		b.expect(visual, 0, 6, 25, -2)
		b.repeat(200, smooth, visual, pos, 0.25)
		b.expect(visual, 2.0/fixedOne, 0, 100, 4)
		b.expect(visual[:1], b.either(0, 2.0/fixedOne), 0)
	})
}

func TestQuarterTurnsAreAboutWorldAxes(t *testing.T) {
	inBothFormats(t, func(b body) {
		tolerance := b.either(1e-6, 2e-4)
		rot := b.fields(0, 0, 0, 1)
		b.repeat(60, spin, rot, b.fields(0, 0, math.Pi/2), 1.0/60)
		b.expect(rot, tolerance, 0, 0, math.Sqrt2/2, math.Sqrt2/2)
		b.repeat(60, spin, rot, b.fields(math.Pi/2, 0, 0), 1.0/60)
		b.expect(rot, tolerance, 0.5, -0.5, 0.5, 0.5)
	})
}

func TestAFullTurnComesBack(t *testing.T) {
	inBothFormats(t, func(b body) {
		for _, steps := range []int{12, 60, 512} {
			const rate = 2 * math.Pi / 7
			rot := b.fields(0.5, 0.5, -0.5, 0.5)
			b.repeat(steps, spin, rot, b.fields(2*rate, -3*rate, 6*rate), 1/float64(steps))
			b.expect(rot, b.either(5e-5, 3e-4), -0.5, -0.5, 0.5, -0.5)
		}
	})
}

func TestSpinLeavesWhatItCannotTurn(t *testing.T) {
	inBothFormats(t, func(b body) {
		resting, zero, overflowing := b.fields(1, 2, 3, 4), b.fields(0, 0, 0, 0), b.fields(1, 2, 3, 4)
		b.repeat(1, spin, resting, b.fields(0, 0, 0), 1)
		b.expect(resting, 0, 1, 2, 3, 4)
		b.repeat(1, spin, zero, b.fields(1, 2, 3), 1)
		b.expect(zero, 0, 0, 0, 0, 0)
		b.repeat(1, spin, overflowing, b.fields(30000, 0, 0), 1)
		b.expect(overflowing, 0, 1, 2, 3, 4)
	})
}

// Where there is no AVX2 to compare with, this shows that the compiler has
// fused nothing in the twins.
func TestGoldenBits(t *testing.T) {
	const lanes, want = 1024, uint64(0xf6c99ca5546ed7a4)
	hash, r := fnv.New64a(), rand.NewPCG(1, 2)
	for _, name := range slices.Sorted(maps.Keys(subjects)) {
		k, ok := subjects[name].(fieldKernel)
		if !ok {
			continue
		}
		o := k.operands(allLive(lanes), func() (field []uint32) {
			for range lanes {
				field = append(field, uniformCell(k.fixed, float64(int32(r.Uint64()))/(1<<26)))
			}
			return field
		})
		k.run(Set{}, o)
		if err := binary.Write(hash, binary.LittleEndian, slices.Concat(o.dst...)); err != nil {
			t.Fatal(err)
		}
	}
	if got := hash.Sum64(); got != want {
		t.Errorf("the twins hash to %#016x, want %#016x", got, want)
	}
}
