package machine

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/internal/guard"
	"github.com/tnxrun/tnx/systems/internal/kernel"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

var (
	specialNumbers = []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, 1.5, 2.5, -0.5, 0x1p-17, 0x3p-17, 32767.99999, 32768, -32768, -32769,
		math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1, math.MaxUint32, math.MaxUint32 + 1,
		math.MaxFloat32, -math.MaxFloat32, 0x1p128, 0x1p-149, 0x1p-150, 0x1p-126, 5e-324, math.MaxFloat64,
		math.Inf(1), math.Inf(-1), math.NaN(),
	}
	// As floats these are zeros, denormals and extremes, and as integers extremes and ties.
	specialCells = []uint32{
		0, 1, 2, 3, 0x100, 0x180, 0x300, 1 << 31, 1<<31 | 1, 0x0080_0000, 0x0080_0001, 0x0480_0001, 0x0fff_ffff,
		0x3f80_0000, 0x7f7f_ffff, 0xff7f_ffff, math.MaxInt32, math.MaxUint32,
	}
)

// A trial is one kernel with one set of inputs. rarity is how many values there are to a special one.
type trial struct {
	kernel       isa.Kernel
	lanes        int
	seed, rarity uint64
	atEnd        bool
}

// The blocks, temps and masks of a trial.
const (
	blockA, blockB, blockOld, blockDst = 0, 1, 2, 3
	tempAcc, tempA, tempDst, tempOut   = 0, 1, 2, 3
	maskA, maskB, maskDst, maskCount   = 2, 3, 4, 5
)

type recorder struct{ calls []uint32 }

func (r *recorder) Call(function uint32, acc, arg *isa.Vector, group int, lanes uint32) {
	r.calls = append(r.calls, function, uint32(group), lanes)
	for i := range acc {
		acc[i] -= arg[i]
	}
}

// pages holds the guarded memory of one machine, for each end that can be guarded.
// Mapping it is far dearer than a trial, so trials share it.
type pages map[bool]*[blockDst + 1][]uint32

const mostLanes = 8 * isa.Lanes

func newPages(tb testing.TB) pages {
	p := pages{true: {}, false: {}}
	for atEnd, blocks := range p {
		for i := range blocks {
			blocks[i] = guard.Slice[uint32](tb, mostLanes, atEnd)
		}
	}
	return p
}

func (p pages) block(i, lanes int, atEnd bool) []uint32 {
	if atEnd {
		return p[true][i][mostLanes-lanes:]
	}
	return p[false][i][:lanes:lanes]
}

func (tr trial) machine(memory pages) *Machine {
	rng, source := rand.New(rand.NewPCG(tr.seed, uint64(tr.lanes))), tr.kernel.Source()
	number := func() float64 {
		switch {
		case rng.Uint64N(tr.rarity) == 0:
			return specialNumbers[rng.IntN(len(specialNumbers))]
		case source == isa.Int || source == isa.Uint || rng.IntN(4) == 0:
			return float64(rng.IntN(9))
		}
		return rng.NormFloat64() * 100
	}
	groups := (tr.lanes + isa.Lanes - 1) / isa.Lanes
	m := &Machine{Host: &recorder{}, State: isa.State{
		Scalars: []float64{number(), number()}, Temps: make([]isa.Vector, 4),
		Masks: make([]uint32, groups*maskCount), MasksPerGroup: maskCount,
	}}
	for i := range isa.Lanes {
		m.Temps[tempAcc][i], m.Temps[tempA][i] = number(), number()
	}
	cell := func() uint32 {
		c, _ := kinds[max(source, isa.Float)].Encode(number())
		if rng.Uint64N(tr.rarity) == 0 {
			c = specialCells[rng.IntN(len(specialCells))]
		}
		if source == isa.Float && !finite(math.Float32frombits(c)) {
			return 0
		}
		return c
	}
	for b := range blockDst + 1 {
		block := memory.block(b, groups*isa.Lanes, tr.atEnd)
		for i := range block {
			block[i] = cell()
		}
		m.Cells = append(m.Cells, block)
	}
	someLanes := func() uint32 { return [...]uint32{math.MaxUint32, math.MaxUint32, rng.Uint32(), 0}[rng.IntN(4)] }
	for g := range groups {
		live := someLanes() & (math.MaxUint32 >> max((g+1)*isa.Lanes-tr.lanes, 0))
		copy(m.Masks[g*maskCount:], []uint32{isa.Live: live, maskA: live & someLanes(), maskB: live & rng.Uint32()})
	}
	m.Code = tr.program(rng, cell())
	return m
}

func (tr trial) program(rng *rand.Rand, cell uint32) []isa.Instr {
	in := isa.Instr{Kernel: tr.kernel, A: blockA, B: blockB, Dst: maskDst, Old: blockOld, Mask: maskA, Imm: cell}
	op, source := tr.kernel.Op(), tr.kernel.Source()
	if source == isa.Temp || op == isa.Call {
		in.A = tempA
	}
	switch {
	case op == isa.Skip || op >= isa.StoreProduct && op <= isa.StoreStep:
		in.Imm = rng.Uint32N(2)
	case op == isa.Blend:
		in.Imm = -rng.Uint32N(2)
	case op == isa.Spill || op == isa.Stash:
		in.Dst = tempDst
	case op >= isa.And && op <= isa.Or:
		in.A, in.B = maskA, maskB
	case tr.kernel == isa.StoreScaledSum.On(isa.Fixed):
		in.Imm = 1 + rng.Uint32N(isa.MaxShift)
	case op == isa.StoreScaledSum:
		in.Imm = math.Float32bits(float32(math.Ldexp(float64(1-2*rng.IntN(2)), rng.IntN(24)-12)))
	}
	code := []isa.Instr{{Kernel: isa.Load.On(isa.Temp), A: tempAcc}, in, {Kernel: isa.Spill.On(isa.None), Dst: tempOut}, {}}
	if op >= isa.Store {
		// Apart, in place over an operand, and in place over the old cells. The accumulator is lost.
		code[1].Dst = [...]uint16{blockDst, blockA, blockOld}[rng.IntN(3)]
		code = slices.Delete(code, 2, 3)
	}
	return code
}

// Every kernel is tried because the list comes from the table that generates them.
func TestKernelsMatchTheirTwins(t *testing.T) {
	if !kernel.HasAVX2() {
		t.Skip("this CPU has no AVX2")
	}
	twinPages, simdPages := newPages(t), newPages(t)
	for _, k := range isa.Kernels() {
		t.Run(k.String(), func(t *testing.T) {
			compared, trials := 0, 0
			for lanes := 1; lanes <= 2*isa.Lanes+1; lanes++ {
				for seed, rarity := range []uint64{2, 20, 200, 1 << 62} {
					trials++
					if (trial{k, lanes, uint64(seed), rarity, (lanes+seed)%2 == 0}).compare(t, twinPages, simdPages) {
						compared++
					}
				}
			}
			if compared < trials/2 {
				t.Errorf("only %d of %d trials ran to the end", compared, trials)
			}
		})
	}
}

// compare reports whether both forms finished, and so had results to compare.
func (tr trial) compare(t *testing.T, twinPages, simdPages pages) bool {
	twin, simd := tr.machine(twinPages), tr.machine(simdPages)
	simd.SIMD = true
	groups := len(twin.Masks) / maskCount
	twinOK, simdOK := twin.Run(0, groups), simd.Run(0, groups)
	huge := func(c uint32) bool { return math.Abs(float64(math.Float32frombits(c))) > 1e36 }
	mayGiveUp := tr.kernel.Source() == isa.Float && slices.ContainsFunc(twin.Cells[twin.Code[1].Dst%4], huge)
	mayGiveUp = mayGiveUp || tr.kernel.Source() == isa.Float && twin.Exits != 0
	if !twinOK || !simdOK && !mayGiveUp {
		t.Fatalf("%+v: the twin succeeded: %v, and AVX2: %v", tr, twinOK, simdOK)
	}
	if !simdOK {
		return false
	}
	sameCell := func(a, b uint32) bool { return a == b || tr.kernel.Source() == isa.Float && (a|b)<<1 == 0 }
	for i := range twin.Cells {
		if !slices.EqualFunc(twin.Cells[i], simd.Cells[i], sameCell) {
			t.Fatalf("%+v: block %d is\n%x with AVX2, and\n%x with the twin", tr, i, simd.Cells[i], twin.Cells[i])
		}
	}
	sameNumber := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) || a != a && b != b }
	for i := range twin.Temps {
		if !slices.EqualFunc(twin.Temps[i][:], simd.Temps[i][:], sameNumber) {
			t.Fatalf("%+v: temp %d is\n%v with AVX2, and\n%v with the twin", tr, i, simd.Temps[i], twin.Temps[i])
		}
	}
	if !slices.Equal(twin.Masks, simd.Masks) || !slices.Equal(twin.Host.(*recorder).calls, simd.Host.(*recorder).calls) {
		t.Fatalf("%+v: the masks or calls differ: %x with AVX2, and %x with the twin", tr, simd.Masks, twin.Masks)
	}
	if twin.Exits != simd.Exits || twin.EndGroup != simd.EndGroup {
		t.Fatalf("%+v: lanes %x exit before group %d with AVX2, and %x before %d with the twin", tr, simd.Exits, simd.EndGroup, twin.Exits, twin.EndGroup)
	}
	return true
}

func TestEmptyGroupsAreNotTouched(t *testing.T) {
	for _, simd := range []bool{false, kernel.HasAVX2()} {
		// Only the first group has cells. The rest would be on a guard page.
		block := guard.Slice[uint32](t, isa.Lanes, true)
		m := &Machine{SIMD: simd, State: isa.State{
			Code:  []isa.Instr{{Kernel: isa.StoreOffset.On(isa.Fixed), Imm: 7}, {}},
			Cells: [][]uint32{block}, Masks: []uint32{0b10, 0, 0, 0, 0, 0}, MasksPerGroup: 2,
		}}
		if !m.Run(0, 3) || block[0] != 0 || block[1] != 7 {
			t.Errorf("SIMD %v: the cells are %v, want only the second to be 7", simd, block[:2])
		}
	}
}

// BenchmarkKernels times one group in the first-level cache, dispatch included.
func BenchmarkKernels(b *testing.B) {
	const repeats = 16
	for _, k := range isa.Kernels()[4:] {
		b.Run(k.String(), func(b *testing.B) {
			m := trial{kernel: k, lanes: mostLanes, rarity: 1 << 62}.machine(newPages(b))
			for g := range 8 {
				m.Masks[g*maskCount+isa.Live], m.Masks[g*maskCount+maskA] = math.MaxUint32, math.MaxUint32
			}
			m.SIMD = kernel.HasAVX2()
			if k.Op() >= isa.Store {
				m.Code[1].Dst = blockDst
			}
			m.Code = slices.Concat(m.Code[:1], slices.Repeat(m.Code[1:2], repeats), []isa.Instr{{}})
			for b.Loop() {
				m.Run(0, 8)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*8*repeats), "ns/group")
		})
	}
}
