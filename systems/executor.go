package systems

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

// A Job is work on one chunk at a time. It may run on several goroutines at once,
// each with its own worker number, and must write only to the chunk it is given.
type Job interface {
	// Sweep handles chunks[index] of the call to Executor.Run.
	Sweep(worker, index int, c *storage.Chunk)
}

// workPerWorker is the least lanes × cost that repays handing work to another
// core: about ten microseconds of it.
const workPerWorker = 400_000

// An Executor spreads sweeps over workers. The goroutine that calls Run is worker
// 0; the others start when a sweep is first large enough to need them.
type Executor struct {
	kernels kernel.Set
	workers int
	helpers []*helper
	running sync.WaitGroup
	shares  []share

	// each takes the place of job and chunks during Each.
	each   func(worker, index int)
	job    Job
	chunks []*storage.Chunk
	// descending chunks are taken last to first, so that memory is read upwards.
	descending bool
	unfinished atomic.Int64
}

// NewExecutor returns an executor with the given number of workers, or with one
// per core for 0. Without simd, or without AVX2, it uses the Go twins.
func NewExecutor(workers int, simd bool) *Executor {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &Executor{kernels: kernel.Select(simd), workers: workers, shares: make([]share, workers)}
}

// Workers returns the most workers that a sweep uses.
func (x *Executor) Workers() int { return x.workers }

// WorkersFor returns how many workers Run gives to some chunks, each of which
// costs the given number of additions.
func (x *Executor) WorkersFor(chunks, cost int) int {
	return max(1, min(x.workers, chunks, chunks*cost/workPerWorker))
}

// SIMD reports whether sweeps run on AVX2.
func (x *Executor) SIMD() bool { return x.kernels.SIMD() }

// Close stops the workers and waits for them, so that a later Run cannot share a
// worker number with a straggler.
func (x *Executor) Close() {
	for _, h := range x.helpers {
		close(h.wake)
	}
	x.running.Wait()
	x.helpers = nil
}

// AppendChunks appends the chunks of a type that have a ticking entity, by ordinal.
func AppendChunks(chunks []*storage.Chunk, t *storage.Type) []*storage.Chunk {
	for c := range t.Chunks() {
		if c.Full() || c.Ticking().Next(0) >= 0 {
			chunks = append(chunks, c)
		}
	}
	return chunks
}

// Run calls the job once for each of the chunks, which are of one type, and
// returns when all are done. cost is the job's work per entity, in additions.
func (x *Executor) Run(chunks []*storage.Chunk, cost int, job Job) {
	n := len(chunks)
	if n == 0 {
		return
	}
	for _, c := range chunks {
		c.Wake() // Here, since waking may run sweeps of its own.
	}
	x.job, x.chunks = job, chunks
	x.descending = chunks[0].Columns().Start > chunks[n-1].Columns().Start
	workers := x.WorkersFor(n, chunks[0].Columns().Len()*cost)
	if workers <= 1 {
		for turn := range n - 1 {
			x.sweep(0, turn, turn+1)
		}
		x.sweep(0, n-1, -1)
		return
	}
	x.spread(n, workers)
}

// Each calls work once for each index below n, and returns when all are done. It may call it on several
// goroutines at once, each with its own worker number. cost is that of all the calls, in additions.
func (x *Executor) Each(n, cost int, work func(worker, index int)) {
	workers := min(x.workers, n, cost/workPerWorker)
	if workers <= 1 {
		for i := range n {
			work(0, i)
		}
		return
	}
	x.each = work
	x.spread(n, workers)
	x.each = nil
}

// spread shares n turns among some workers, and waits for them.
func (x *Executor) spread(n, workers int) {
	x.unfinished.Store(int64(n))
	for w := range workers {
		x.shares[w].fill(n*w/workers, n*(w+1)/workers)
	}
	for len(x.helpers) < workers-1 {
		x.helpers = append(x.helpers, startHelper(x, len(x.helpers)+1))
	}
	for _, h := range x.helpers[:workers-1] {
		h.alert()
	}
	x.work(0)
	for spins := 1; x.unfinished.Load() > 0; spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

func (x *Executor) index(turn int) int {
	if x.descending {
		return len(x.chunks) - 1 - turn
	}
	return turn
}

// sweep runs the chunk of one turn. next is the turn that the worker has claimed
// after it, or -1.
func (x *Executor) sweep(worker, turn, next int) {
	if x.each != nil {
		x.each(worker, turn)
		return
	}
	if next >= 0 {
		x.chunks[x.index(next)].Prefetch()
	}
	i := x.index(turn)
	x.job.Sweep(worker, i, x.chunks[i])
}

// work takes the worker's own share from the front, which keeps the same chunks
// in the same core's cache from tick to tick, then others' from the back. Nothing
// therefore waits for a worker that is slow to wake.
func (x *Executor) work(worker int) {
	done := int64(0)
	for turn := x.shares[worker].take(true); turn >= 0; done++ {
		next := x.shares[worker].take(true)
		x.sweep(worker, turn, next)
		turn = next
	}
	for i := range x.shares {
		for turn := x.shares[i].take(false); turn >= 0; turn, done = x.shares[i].take(false), done+1 {
			x.sweep(worker, turn, -1)
		}
	}
	if done > 0 {
		x.unfinished.Add(-done)
	}
}
