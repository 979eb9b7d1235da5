package wide

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// A Sweep runs a program over chunks of its type. It keeps its buffers from
// one run to the next, so that a steady run allocates nothing.
type Sweep struct {
	// Decline, if set, picks chunks by their index to fail without being run.
	Decline func(index int) bool

	program  *Program
	store    *storage.Store
	executor *systems.Executor
	seed     uint64
	cost     int

	scalars []float64
	workers []*worker // made on first use
	chunks  []*storage.Chunk
	results []Result
}

// A Result is what happened in one chunk.
type Result struct {
	Chunk *storage.Chunk
	// Failed means that some entity met an error, and the chunk is unchanged.
	Failed bool
	// Signals is ordered by lane, and then as the program raises them.
	Signals []Signal
}

// A Signal is one that an entity raised.
type Signal struct{ Lane, Number int }

// NewSweep returns a sweep whose random draws use the given seed.
func (p *Program) NewSweep(store *storage.Store, executor *systems.Executor, seed uint64) *Sweep {
	s := &Sweep{
		program: p, store: store, executor: executor, seed: seed,
		scalars: make([]float64, len(p.prologue)),
		workers: make([]*worker, executor.Workers()),
	}
	for _, in := range p.code {
		s.cost += cost(in)
	}
	return s
}

// Run sweeps the ticking entities of some chunks of its type. There is a result for
// each, which lasts until the next run.
func (s *Sweep) Run(chunks []*storage.Chunk, inputs []float64) []Result {
	if s.chunks = chunks; len(s.chunks) == 0 {
		return nil
	}
	s.program.runPrologue(s.scalars, inputs)
	for len(s.results) < len(s.chunks) {
		s.results = append(s.results, Result{})
	}
	s.executor.Run(s.chunks, s.cost, (*job)(s))
	return s.results[:len(s.chunks)]
}

// job keeps the executor's callback out of Sweep's methods.
type job Sweep

func (j *job) Sweep(workerIndex, index int, c *storage.Chunk) {
	w := j.workers[workerIndex]
	if w == nil {
		w = newWorker((*Sweep)(j))
		j.workers[workerIndex] = w
	}
	result := &j.results[index]
	result.Chunk, result.Signals = c, result.Signals[:0]
	if result.Failed = j.Decline != nil && j.Decline(index) || !w.run(c); !result.Failed {
		w.commit()
		result.Signals = w.appendSignals(result.Signals)
	}
}
