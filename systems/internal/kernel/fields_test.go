package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/tnxrun/tnx/systems/internal/guard"
)

// A fieldKernel writes some fields from as many sources, and reads others.
type fieldKernel struct {
	fixed          bool
	writes, others int
	uniform        func(*rand.Rand) float64
	run            func(Set, operands)
}

type operands struct {
	fixed           bool
	dst, src, other [][]uint32
	k               float64
	live            []uint64
}

func accelerate(s Set, o operands) { s.Accelerate(o.fixed, o.dst[0], o.src[0], o.k, o.live) }

func integrate(s Set, o operands) {
	s.Integrate(o.fixed, (*[3][]uint32)(o.dst), (*[3][]uint32)(o.src), (*[3][]uint32)(o.other), o.k, o.live)
}

func smooth(s Set, o operands) {
	s.Smooth(o.fixed, (*[3][]uint32)(o.dst), (*[3][]uint32)(o.src), (*[3][]uint32)(o.other), o.k, o.live)
}

func spin(s Set, o operands) {
	s.Spin(o.fixed, (*[4][]uint32)(o.dst), (*[4][]uint32)(o.src), (*[3][]uint32)(o.other), o.k, o.live)
}

func anyUniform(r *rand.Rand) float64 {
	return anySign(r, pick(r, 0, r.Float64(), 30000, 3e38, 1e300, math.Inf(1), math.NaN()))
}

func anyFraction(r *rand.Rand) float64 { return pick(r, 1, 0.5, 1.0/60, 1.0/512, 1e-60, r.Float64()) }

func anyWord(r *rand.Rand) uint64 {
	return pick(r, 0, math.MaxUint64, math.MaxUint64, r.Uint64(), 1<<r.IntN(64), math.MaxUint64>>r.IntN(64))
}

func (k fieldKernel) anyCell(r *rand.Rand) uint32 {
	if r.IntN(3) != 0 {
		return uniformCell(k.fixed, r.NormFloat64()*4)
	}
	if k.fixed {
		return pick(r, 0, 0, 1, 3, math.MaxUint32, math.MaxInt32, 1<<31, r.Uint32())
	}
	const largest = 0x7f7fffff
	return r.Uint32()&(1<<31) | pick(r, 0, 0, 1, 1<<23-1, math.Float32bits(arrived), largest, r.Uint32N(largest))
}

// operands builds a call from the fields that next hands out.
func (k fieldKernel) operands(live []uint64, next func() []uint32) operands {
	fields := make([][]uint32, 2*k.writes+k.others)
	for i := range fields {
		fields[i] = next()
	}
	return operands{k.fixed, fields[:k.writes], fields[k.writes : 2*k.writes], fields[2*k.writes:], 1.0 / 60, live}
}

func clone(fields [][]uint32) (copies [][]uint32) {
	for _, f := range fields {
		copies = append(copies, slices.Clone(f))
	}
	return copies
}

func (k fieldKernel) compare(t *testing.T, simd Set, tr trial) {
	live := fill(tr, tr.words, (tr.n+63)/64, func() uint64 { return anyWord(tr.Rand) })
	used := 0
	got := k.operands(live, func() []uint32 {
		used++
		return fill(tr, tr.cells[used-1], tr.n, func() uint32 { return k.anyCell(tr.Rand) })
	})
	got.k = k.uniform(tr.Rand)
	if tr.inPlace {
		got.dst = got.src
	}
	before, want := clone(got.dst), got
	want.dst, want.src = clone(got.dst), clone(got.src)
	k.run(Set{}, want)
	k.run(simd, got)

	for f := range got.dst {
		for i := range tr.n {
			cell, twin, src, old := got.dst[f][i], want.dst[f][i], want.src[f][i], before[f][i]
			var ok bool
			switch word := live[i/64]; {
			case word>>(i%64)&1 != 0:
				ok = cell == twin && (k.fixed || math.Abs(float64(float(cell))) <= math.MaxFloat32)
			case word == 0:
				ok = cell == old && twin == old
			case uint8(word>>(i%64&^7)) != 0:
				ok = cell == src && twin == src
			default:
				ok = (cell == src || cell == old) && (twin == src || twin == old)
			}
			if !ok {
				t.Fatalf("%v, k %v, word %#x: field %d lane %d is %#x, and %#x in the twin; it was %#x, with source %#x",
					tr, got.k, live[i/64], f, i, cell, twin, old, src)
			}
		}
	}
}

func allLive(n int) []uint64 { return slices.Repeat([]uint64{math.MaxUint64}, (n+63)/64) }

func (k fieldKernel) call(s Set, n int) func() {
	o := k.operands(allLive(n), func() []uint32 { return slices.Repeat([]uint32{uniformCell(k.fixed, 0.5)}, n) })
	return func() { k.run(s, o) }
}

func forFieldKernels(t *testing.T, test func(*testing.T, fieldKernel, Set)) {
	for name, s := range subjects {
		if k, ok := s.(fieldKernel); ok {
			for _, set := range bothSets {
				t.Run(name, func(t *testing.T) { test(t, k, set) })
			}
		}
	}
}

// The empty word's lanes lie in the guard page, so touching one is a fault.
func TestEmptyWordIsNotTouched(t *testing.T) {
	forFieldKernels(t, func(t *testing.T, k fieldKernel, s Set) {
		o := k.operands([]uint64{1, 0}, func() []uint32 {
			return pastTheEnd(guard.Slice[uint32](t, 64, true), 64)
		})
		o.src[0][1] = 7
		k.run(s, o)
		if o.dst[0][1] != 7 {
			t.Error("the word before the empty one was not swept")
		}
	})
}

// pastTheEnd lengthens s by writing its header, out of sight of checkptr.
func pastTheEnd(s []uint32, extra int) []uint32 {
	header := (*[3]int)(unsafe.Pointer(&s))
	header[1] += extra
	header[2] += extra
	return s
}

func TestShortOperandsPanic(t *testing.T) {
	forFieldKernels(t, func(t *testing.T, k fieldKernel, s Set) {
		for short := range 2*k.writes + k.others + 1 {
			made := 0
			o := k.operands(allLive(128), func() []uint32 {
				made++
				if made == short {
					return make([]uint32, 120)
				}
				return make([]uint32, 128)
			})
			if short == 0 {
				o.live = o.live[:1]
			}
			if !panics(func() { k.run(s, o) }) {
				t.Errorf("operand %d was short, and accepted", short)
			}
		}
	})
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}
