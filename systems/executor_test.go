package systems_test

import (
	"bytes"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// heavy is a cost at which one chunk repays a worker.
const heavy = 1 << 20

type tally struct {
	t      *testing.T
	chunks []*storage.Chunk
	visits []int
	busy   []atomic.Bool // by worker
}

func newTally(t *testing.T, chunks []*storage.Chunk, x *systems.Executor) *tally {
	return &tally{t, chunks, make([]int, len(chunks)), make([]atomic.Bool, x.Workers())}
}

func (j *tally) Sweep(worker, index int, c *storage.Chunk) {
	if j.busy[worker].Swap(true) || j.chunks[index] != c {
		j.t.Errorf("worker %d is in use twice, or chunk %d is the wrong one", worker, index)
	}
	j.visits[index]++
	if index%5 == 0 {
		runtime.Gosched()
	}
	j.busy[worker].Store(false)
}

func TestEveryChunkIsSweptOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, procs := range []int{1, 4} {
		runtime.GOMAXPROCS(procs)
		for workers := 1; workers <= 5; workers++ {
			// The two partitions grow in opposite directions.
			group := storage.Group(workers % 2)
			chunks, x := systems.AppendChunks(nil, newWorld(t, false, group, 8, 23*8).typ), systems.NewExecutor(workers, true)
			for run := range 120 {
				job := newTally(t, chunks[:run%(len(chunks)+1)], x)
				x.Run(job.chunks, heavy, job)
				for i, visits := range job.visits {
					if visits != 1 {
						t.Fatalf("%d workers on %d cores swept chunk %d %d times", workers, procs, i, visits)
					}
				}
				if run%50 == 49 {
					x.Close()
				}
			}
			x.Close()
		}
	}
}

// helpers counts goroutines that are waiting for or doing an executor's work.
func helpers() int {
	stacks := make([]byte, 1<<20)
	return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("systems.startHelper.func"))
}

func TestWorkersStartOnDemandAndEndWithClose(t *testing.T) {
	chunks, x := systems.AppendChunks(nil, newWorld(t, false, 0, 8, 800).typ), systems.NewExecutor(4, true)
	before := runtime.NumGoroutine()
	x.Run(chunks, 50, newTally(t, chunks, x))
	if runtime.NumGoroutine() > before {
		t.Error("a small sweep started a goroutine")
	}
	x.Run(chunks, heavy, newTally(t, chunks, x))
	for helpers() < 3 {
		runtime.Gosched()
	}
	x.Close()
	if helpers() != 0 {
		t.Error("a worker outlived Close")
	}
}

func TestASteadySweepAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 4} {
		w, x := newWorld(t, false, 0, 256, 20_000), systems.NewExecutor(workers, true)
		spin, chunks := systems.Spin(w.rotation, w.angular, dt), systems.AppendChunks(nil, w.typ)
		tick := func() {
			spin.Run(x, chunks)
			w.store.Publish()
		}
		for range 40 {
			tick()
		}
		if n := testing.AllocsPerRun(20, tick); n != 0 {
			t.Errorf("%d workers: %v allocations a tick", workers, n)
		}
		x.Close()
	}
}
