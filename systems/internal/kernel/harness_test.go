package kernel

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/systems/internal/guard"
)

const maxLanes = 200

// A subject is one generated kernel, reached through its wrapper.
type subject interface {
	// compare checks simd against the twins on one random call.
	compare(t *testing.T, simd Set, tr trial)
	// call returns an ordinary call over n live lanes.
	call(s Set, n int) func()
}

var subjects = map[string]subject{
	"accelerateFloatAVX2": fieldKernel{false, 1, 0, anyUniform, accelerate},
	"accelerateFixedAVX2": fieldKernel{true, 1, 0, anyUniform, accelerate},
	"integrateFloatAVX2":  fieldKernel{false, 3, 3, anyFraction, integrate},
	"integrateFixedAVX2":  fieldKernel{true, 3, 3, anyFraction, integrate},
	"smoothFloatAVX2":     fieldKernel{false, 3, 3, anyFraction, smooth},
	"smoothFixedAVX2":     fieldKernel{true, 3, 3, anyFraction, smooth},
	"spinFloatAVX2":       fieldKernel{false, 4, 3, anyFraction, spin},
	"spinFixedAVX2":       fieldKernel{true, 4, 3, anyFraction, spin},
	"followFloatAVX2":     fieldKernel{false, 7, 14, anyFraction, follow},
	"followFixedAVX2":     fieldKernel{true, 7, 14, anyFraction, follow},
	"gatherAVX2":          gatherKernel{},
	"sinAVX2":             unaryKernel(Set.Sin, sinAVX2),
	"cosAVX2":             unaryKernel(Set.Cos, cosAVX2),
	"expAVX2":             unaryKernel(Set.Exp, expAVX2),
	"atan2AVX2":           mathKernel{Set.Atan2, atan2AVX2},
}

// A trial is the shape of one call, and the guarded memory to make it in.
type trial struct {
	*rand.Rand
	n       int
	inPlace bool
	atEnd   bool
	cells   [][]uint32
	numbers [][]float64
	words   []uint64
}

func newTrial(t *testing.T, atEnd bool) trial {
	tr := trial{Rand: rand.New(rand.NewPCG(1, 2)), atEnd: atEnd}
	for range 28 {
		tr.cells = append(tr.cells, guard.Slice[uint32](t, maxLanes, atEnd))
	}
	for range 3 {
		tr.numbers = append(tr.numbers, guard.Slice[float64](t, maxLanes, atEnd))
	}
	tr.words = guard.Slice[uint64](t, maxLanes/64+1, atEnd)
	return tr
}

func (tr trial) String() string {
	return fmt.Sprintf("%d lanes, in place %v, at end %v", tr.n, tr.inPlace, tr.atEnd)
}

// fill draws the n elements of s that touch its guard page.
func fill[T any](tr trial, s []T, n int, draw func() T) []T {
	if tr.atEnd {
		s = s[len(s)-n:]
	}
	for i := range n {
		s[i] = draw()
	}
	return s[:n:n]
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func anySign(r *rand.Rand, x float64) float64 { return math.Copysign(x, r.NormFloat64()) }

func TestEveryKernelIsASubject(t *testing.T) {
	assembly, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	symbols := regexp.MustCompile(`(?m)^TEXT ·(\w+)`).FindAllSubmatch(assembly, -1)
	for _, symbol := range symbols {
		if subjects[string(symbol[1])] == nil {
			t.Errorf("%s is generated but not tested", symbol[1])
		}
	}
	if len(symbols) != len(subjects) {
		t.Errorf("%d kernels are generated, and %d tested", len(symbols), len(subjects))
	}
	if fused := regexp.MustCompile(`VFN?M(ADD|SUB)\w*`).Find(assembly); fused != nil {
		t.Errorf("%s rounds differently from the twins", fused)
	}
}

// Without AVX2 this still holds the twins to the contract on dead lanes.
func TestKernelsMatchTwins(t *testing.T) {
	for name, s := range subjects {
		t.Run(name, func(t *testing.T) {
			for _, atEnd := range []bool{false, true} {
				tr := newTrial(t, atEnd)
				for tr.n = range maxLanes + 1 {
					for _, tr.inPlace = range slices.Repeat([]bool{false, true}, 2) {
						s.compare(t, Select(true), tr)
					}
				}
			}
		})
	}
}

func TestNothingAllocates(t *testing.T) {
	for name, s := range subjects {
		for _, set := range bothSets {
			if n := testing.AllocsPerRun(5, s.call(set, 77)); n != 0 {
				t.Errorf("%s, %+v: %v allocations a call", name, set, n)
			}
		}
	}
}

var bothSets = []Set{Select(false), Select(true)}

func BenchmarkKernels(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(subjects)) {
		n := 512
		if _, ok := subjects[name].(mathKernel); ok {
			n = 32
		}
		for _, set := range bothSets {
			b.Run(fmt.Sprintf("%s/simd=%v", strings.TrimSuffix(name, "AVX2"), set.SIMD()), func(b *testing.B) {
				call := subjects[name].call(set, n)
				for b.Loop() {
					call()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/lane")
			})
		}
	}
}
