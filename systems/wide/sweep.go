package wide

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// A Caller is the code around a program. A sweep calls it on the store's goroutine,
// in the order of the entities.
type Caller struct {
	// Inputs reads the program's inputs, at the start and again after scalar code has
	// run. They must not depend on the program's own stores and signals.
	Inputs func() []float64
	// Signal acts on a signal, once the entity's stores are done. It may destroy that
	// entity, but must not change what the program does with any other.
	Signal func(e storage.Entity, signal int)
	// Scalar does for one entity all that the program stands for, and may do anything
	// else. It is called for those that exit, and for others where that is cheaper
	// than running the program. An error ends the sweep.
	Scalar func(e storage.Entity) error
}

// Counts says how a sweep has done its work so far. No result depends on them.
type Counts struct {
	// Chunks counts those that the program has swept, and Shared those of them that
	// were spread over several workers.
	Walks, Chunks, Shared int
	// Scalar counts the calls of Caller.Scalar.
	Scalar int
	// Abandoned counts the walks that scalar code has had to finish.
	Abandoned int
}

// A Sweep runs a program over the chunks of its type. It keeps
// its buffers from one walk to the next, so that a steady one allocates nothing.
type Sweep struct {
	// Decline, if set, picks chunks by their index to run wholly in scalar code.
	Decline func(index int) bool
	// Filter, if set before the first walk, leaves out the entities that do not pass when their turn comes.
	Filter storage.Filter
	Counts Counts

	program  *Program
	store    *storage.Store
	executor *systems.Executor
	seed     uint64
	caller   Caller
	// cost is the program's for one entity, in additions.
	cost, breakEven int
	outward         bool

	inputs, scalars []float64
	// walk is the store's side of the one in progress, if there is any.
	walk *storage.SweepLog
	// abandoned is set once the program may not run again.
	abandoned bool
	chunks    []*storage.Chunk
	// calm counts the chunks swept since the last exit, from one walk to the next.
	calm int
	// backoff is the extra lanes that scalar code takes after an exit. It doubles while
	// restarts do not pay, which covers exits that cannot be foreseen, as when each causes
	// the next. It halves with each chunk, so that the program is always tried again.
	backoff int

	workers []*worker // made on first use
	// repeater has registers of its own, since it may run in the middle of a walk.
	repeater *worker
	batch    batch
	signals  []signal
}

// NewSweep returns a sweep whose random draws use the given seed.
func (p *Program) NewSweep(store *storage.Store, executor *systems.Executor, seed uint64, caller Caller) *Sweep {
	s := &Sweep{
		program: p, store: store, executor: executor, seed: seed, caller: caller,
		outward: p.Outward(),
		scalars: make([]float64, len(p.prologue)),
		calm:    longCalm,
		workers: make([]*worker, executor.Workers()),
	}
	for _, in := range p.code {
		s.cost += cost(in)
	}
	s.breakEven = breakEven(s.cost, len(p.fields), executor.SIMD())
	s.batch.init(s)
	return s
}

// Walk sweeps the ticking entities, with exactly the result of calling Caller.Scalar
// for each in turn.
func (s *Sweep) Walk() error {
	inputs := s.caller.Inputs()
	s.walk = s.program.typ.BeginSweep(s, inputs, s.outward)
	defer func() {
		s.walk.End()
		s.walk = nil
	}()
	s.worker(0).prefetch()
	s.chunks = systems.AppendChunks(s.chunks[:0], s.program.typ)
	if len(s.chunks) > 0 {
		s.chunks[0].Prefetch()
	}
	s.setInputs(inputs)
	s.Counts.Walks++
	for index := 0; index < len(s.chunks); index++ {
		if len(s.workers) > 1 {
			index = s.speculate(index)
		}
		if index == len(s.chunks) {
			break
		}
		c := s.chunks[index]
		if !s.visits(c) {
			continue
		}
		s.lookAhead(index)
		var err error
		if s.declines(index) {
			err = s.runScalar(c, 0, s.program.typ.EntitiesPerChunk())
		} else {
			err = s.sweepChunk(c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// visits moves on to a chunk, and reports whether it has to be swept.
func (s *Sweep) visits(c *storage.Chunk) bool { return s.walk.Reach(c) && !s.Filter.Excludes(c) }

// Repeat implements storage.Repeater. It sweeps a chunk in which no entity exits or signals with the given inputs.
func (s *Sweep) Repeat(c *storage.Chunk, inputs []float64) {
	if s.Filter.Excludes(c) {
		return
	}
	if s.repeater == nil {
		s.repeater = newWorker(s, make([]float64, len(s.scalars)))
	}
	w := s.repeater
	s.Counts.Chunks++
	s.program.runPrologue(w.machine.Scalars, inputs)
	w.run(c, 0, s.program.typ.EntitiesPerChunk())
	w.commit()
}

// lookAhead prepares for the chunk after the one at an index. The last is taken to be
// followed by its neighbour, which is often the first of the next type to be swept.
func (s *Sweep) lookAhead(index int) {
	if index+1 == len(s.chunks) {
		return
	}
	if index+2 < len(s.chunks) {
		s.chunks[index+2].PrefetchHeader()
	}
	next := s.chunks[index+1]
	next.Prefetch()
	s.worker(0).expect(int(next.Columns().Start - s.chunks[index].Columns().Start))
}

// Abandon says that the program no longer does what scalar code would. If it is called from
// Caller.Scalar, that does the rest of the walk.
func (s *Sweep) Abandon() {
	s.abandoned = true
	if s.walk != nil {
		s.walk.Drift()
	}
}

func (s *Sweep) declines(index int) bool { return s.abandoned || s.Decline != nil && s.Decline(index) }

func (s *Sweep) setInputs(inputs []float64) {
	s.inputs = append(s.inputs[:0], inputs...)
	s.program.runPrologue(s.scalars, inputs)
}

func (s *Sweep) refreshInputs() {
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	if inputs := s.caller.Inputs(); !slices.EqualFunc(inputs, s.inputs, same) {
		s.setInputs(inputs)
		s.walk.Drift()
	}
}

func (s *Sweep) worker(index int) *worker {
	if s.workers[index] == nil {
		s.workers[index] = newWorker(s, s.scalars)
	}
	return s.workers[index]
}

func (s *Sweep) deliver(c *storage.Chunk, signals []signal) {
	if len(signals) == 0 {
		return
	}
	s.walk.Pause(c)
	for _, raised := range signals {
		s.caller.Signal(c.Entity(raised.lane), raised.number)
	}
	s.walk.Resume()
}
