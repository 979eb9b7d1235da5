package framework

import (
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
)

// costPerSlice is a guess at a rule's work for each element, in the executor's additions.
const costPerSlice = 8

// A ruleSweep is a Loop on one entity type. Since it runs through App.Sweep, cosmetic
// types sit out redone ticks, and a rollback leaves alone the chunks that it does not reach.
type ruleSweep[R any] struct {
	loop    *Loop[R]
	fields  []sliceField
	run     func(*R)
	sweep   Sweep
	workers []*ruleWorker[R]
	inputs  []float64
	// faults has an entry for each chunk, so that the first does not depend on the workers.
	faults []error
}

// A ruleWorker is one worker's value of the rule, and the buffers behind its slices.
type ruleWorker[R any] struct {
	rule    R
	buffers []buffer
	lanes   storage.Bitplane // room for the filter
}

func (s *ruleSweep[R]) sweepChunks(chunks []*storage.Chunk, inputs []float64) {
	executor := s.loop.app.Executor()
	for len(s.workers) < executor.Workers() {
		w := &ruleWorker[R]{}
		for _, f := range s.fields {
			w.buffers = append(w.buffers, newBuffer(f, s.sweep.Type, unsafe.Pointer(&w.rule)))
		}
		s.workers = append(s.workers, w)
	}
	s.inputs, s.faults = inputs, slices.Grow(s.faults[:0], len(chunks))[:len(chunks)]
	executor.Run(chunks, costPerSlice*len(s.fields), s)
}

// Sweep is the executor's job.
func (s *ruleSweep[R]) Sweep(worker, index int, c *storage.Chunk) {
	s.faults[index] = s.sweepChunk(s.workers[worker], c)
}

func (s *ruleSweep[R]) sweepChunk(w *ruleWorker[R], c *storage.Chunk) error {
	for _, b := range w.buffers {
		b.load(c)
	}
	lanes := s.sweep.Filter.Ticking(c, &w.lanes)
	for from, to := range lanes.Runs() {
		for _, b := range w.buffers {
			b.show(from, to)
		}
		// They are set for every call, so that a rule cannot carry anything in them.
		for i, m := range s.loop.inputs {
			m.set(unsafe.Pointer(&w.rule), s.inputs[i])
		}
		s.run(&w.rule)
	}
	dirty := false
	for _, b := range w.buffers {
		changed, err := b.store(c)
		if err != nil {
			return err
		}
		dirty = dirty || changed
	}
	if dirty {
		c.MarkDirty(lanes)
	}
	return nil
}
