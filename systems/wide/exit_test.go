package wide_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// drift returns a program that moves X, and exits where Count is not 0.
func (w *world) drift() *wide.Builder {
	b := wide.NewBuilder(w.typ)
	b.Store(w.x, b.Binary(wide.Add, b.Load(w.x), b.Const(1)), b.Truth(true))
	b.Exit(b.Less(b.Const(0), b.Load(w.count)))
	return b
}

// mark makes a share of the entities exit, and returns how many.
func (w *world) mark(tb testing.TB, share float64) (marked int) {
	random := rand.New(rand.NewPCG(1, 2))
	for c := range w.typ.Chunks() {
		for lane := range c.Ticking().Lanes() {
			if random.Float64() < share {
				must(tb, c.Entity(lane).Set(w.count, 1))
				marked++
			}
		}
	}
	w.store.Publish()
	return marked
}

// Inputs are read at the start and once for each restart, which lets these tests count restarts.
func TestRestartsAndScalarCallsStayFew(t *testing.T) {
	const entities = 20_000
	for _, test := range []struct{ share, callsPerExit, restartsPerEntity float64 }{
		{0, 0, 0}, {0.01, 1.1, 0.011}, {0.3, 2, 0.2}, {0.6, 1.7, 0.1}, {1, 1, 0.015},
	} {
		w := newWorld(t, 256, entities)
		marked, calls, restarts := w.mark(t, test.share), 0, -1
		sweep := w.newSweep(t, w.drift(), 1, true, wide.Caller{
			Inputs: func() []float64 { restarts++; return nil },
			Scalar: func(storage.Entity) error { calls++; return nil },
		})
		must(t, sweep.Walk())
		if calls < marked || float64(calls) > test.callsPerExit*float64(marked) || float64(restarts) > test.restartsPerEntity*entities {
			t.Errorf("%d exits made %d scalar calls and %d restarts", marked, calls, restarts)
		}
	}
}

func TestExitsThatCauseEachOtherDoNotRestartEachTime(t *testing.T) {
	const entities = 1024
	w, restarts := newWorld(t, 256, entities), -1
	must(t, w.entity(0).Set(w.count, 1))
	sweep := w.newSweep(t, w.drift(), 1, true, wide.Caller{
		Inputs: func() []float64 { restarts++; return nil },
		Scalar: func(e storage.Entity) error { return w.entity((int(e.Get(w.x))+1)%entities).Set(w.count, 1) },
	})
	must(t, sweep.Walk())
	if restarts > entities/16 {
		t.Errorf("the program restarted %d times for %d entities", restarts, entities)
	}
}

func TestTheProgramResumesAfterManyExits(t *testing.T) {
	const perChunk, chunks = 256, 40
	w := newWorld(t, perChunk, perChunk*chunks)
	for i := range perChunk * chunks {
		if i < perChunk || i%perChunk == 0 {
			must(t, w.entity(i).Set(w.count, 1))
		}
	}
	sweep := w.newSweep(t, w.drift(), 1, true, wide.Caller{Scalar: func(storage.Entity) error { return nil }})
	must(t, sweep.Walk())
	if calls := sweep.Counts.Scalar; calls > 2*perChunk {
		t.Errorf("one crowded chunk, and one exit in each of the rest, made %d scalar calls", calls)
	}
}

func TestWorkersShareAProgramWhoseExitIsNotTaken(t *testing.T) {
	w := newWorld(t, 256, 100_000)
	b := w.drift()
	b.Store(w.glow, b.Unary(wide.Sin, b.Load(w.x)), b.Truth(true))
	sweep := w.newSweep(t, b, 2, true, wide.Caller{})
	must(t, sweep.Walk())
	if counts := sweep.Counts; counts.Shared != counts.Chunks || counts.Scalar > 0 {
		t.Errorf("the counts are %+v, want every chunk shared", counts)
	}
}

func TestASteadySweepAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := newWorld(t, 256, 130_000)
		w.mark(t, 0.00002)
		sweep := w.newSweep(t, w.drift(), workers, true, wide.Caller{Scalar: func(storage.Entity) error { return nil }})
		tick := func() {
			must(t, sweep.Walk())
			w.store.Publish()
		}
		for range 40 {
			tick()
		}
		if n := testing.AllocsPerRun(10, tick); n > 0 {
			t.Errorf("%d workers: a tick allocates %v times", workers, n)
		}
	}
}

func TestLookupsAreSharedAndSkipped(t *testing.T) {
	w := newWorld(t, 256, 256)
	var calls []uint32
	sum := func(acc, arg *isa.Vector, lanes uint32) {
		calls = append(calls, lanes)
		for i := range acc {
			acc[i] += arg[i]
		}
	}
	b := wide.NewBuilder(w.typ)
	x := b.Load(w.x)
	few := b.Less(x, b.Const(3))
	b.Store(w.glow, b.Lookup("sum", sum, x, b.Const(10)), few)
	b.Store(w.note, b.Lookup("sum", sum, x, b.Const(10)), few)
	sweep := w.newSweep(t, b, 1, true, wide.Caller{})
	must(t, sweep.Walk())

	if len(calls) != 1 || calls[0] != 0b111 {
		t.Errorf("the function was called for the lanes %b, want once for the first three", calls)
	}
	if e := w.entity(2); e.Get(w.glow) != 12 || e.Get(w.note) != 12 {
		t.Errorf("the fields are %v and %v, want 12", e.Get(w.glow), e.Get(w.note))
	}
	if !b.Finish().Outward() {
		t.Error("a program with a lookup is not outward")
	}
}

func TestListingShowsExitsAndLookups(t *testing.T) {
	w := newWorld(t, 256, 0)
	b := w.drift()
	b.Exit(b.Less(b.Const(0), b.Load(w.count)))
	b.Exit(b.Less(b.Const(0), b.Input(0)))
	b.Store(w.glow, b.Lookup("height", nil, b.Load(w.x), wide.Num{}), b.Truth(true))
	want := `
exit             if u2
offset.float     Main.X' = Main.X + 1
above.int        m2 = Main.Count, 0
exit             if m2
load.float       Main.X'
call             height
store.float      Glow.F'
end
`
	if got := b.Finish().String(); got != strings.TrimPrefix(want, "\n") {
		t.Errorf("the listing is\n%s\nwant%s", got, want)
	}
}

// BenchmarkExits gives the sweep's own cost, and the share of the entities that it
// leaves to scalar code, which here does next to nothing.
func BenchmarkExits(b *testing.B) {
	const entities = 60_000
	for _, share := range []float64{0, 0.001, 0.01, 0.1, 0.3, 0.6, 1} {
		b.Run(fmt.Sprint(share), func(b *testing.B) {
			w, calls := newWorld(b, 256, entities), 0
			w.mark(b, share)
			sweep := w.newSweep(b, w.drift(), 1, true, wide.Caller{Scalar: func(storage.Entity) error { calls++; return nil }})
			for b.Loop() {
				must(b, sweep.Walk())
				w.store.Publish()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*entities), "ns/entity")
			b.ReportMetric(float64(calls)/float64(b.N*entities), "scalar/entity")
		})
	}
}
