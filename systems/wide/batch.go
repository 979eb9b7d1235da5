package wide

import (
	"slices"
	"sync/atomic"

	"github.com/tnxrun/tnx/storage"
)

const (
	// A batch has at most one chunk for each calmPerChunk that have gone without an exit,
	// which bounds the share of the work that is undone.
	calmPerChunk = 4
	longCalm     = 1 << 30
)

// A batch is a run of chunks that workers sweep at once, on the guess that none has an
// exit. Each worker commits as it goes, while the chunk is in its cache, and keeps a
// savepoint in case the guess was wrong for an earlier chunk.
type batch struct {
	sweep *Sweep
	// rows are those that the program stores, and draws is set if it stores the counters.
	rows  []*storage.Row
	draws bool

	chunks   []*storage.Chunk
	outcomes []outcome
	// firstExit is the lowest of chunks known to have an exit, or their number.
	firstExit atomic.Int64
}

// An outcome is what a worker did with one chunk of a batch.
type outcome struct {
	// index is the chunk's place in Sweep.chunks.
	index     int
	committed bool
	signals   []signal
	savepoint storage.Savepoint
	counters  []uint32
}

func (b *batch) init(s *Sweep) {
	b.sweep = s
	for _, f := range s.program.fields {
		switch {
		case f.row == nil:
			b.draws = true
		case f.stores > 0:
			b.rows = append(b.rows, f.row)
		}
	}
}

// speculate sweeps chunks from an index on with several workers, if enough are likely
// to have no exit. It returns the index of the first that is still to be swept.
func (s *Sweep) speculate(index int) int {
	size := min(len(s.chunks)-index, s.calm/calmPerChunk)
	if s.executor.WorkersFor(size, s.cost*s.program.typ.EntitiesPerChunk()) == 1 {
		return index
	}
	b, end := &s.batch, index+size
	b.chunks = b.chunks[:0]
	if len(b.outcomes) < size {
		b.outcomes = slices.Grow(b.outcomes, size-len(b.outcomes))[:size]
	}
	for ; index < end && !s.declines(index); index++ {
		if c := s.chunks[index]; s.visits(c) {
			b.outcomes[len(b.chunks)].index, b.chunks = index, append(b.chunks, c)
		}
	}
	b.firstExit.Store(int64(len(b.chunks)))
	s.executor.Run(b.chunks, s.cost, b)

	kept := int(b.firstExit.Load())
	s.Counts.Chunks += kept
	s.Counts.Shared += kept
	for i := kept + 1; i < len(b.chunks); i++ {
		b.undo(i)
	}
	for i, c := range b.chunks[:kept] {
		s.deliver(c, b.outcomes[i].signals)
	}
	if kept < len(b.chunks) {
		return b.outcomes[kept].index
	}
	s.calm = min(s.calm+kept, longCalm)
	return index
}

// Sweep implements systems.Job.
func (b *batch) Sweep(worker, i int, c *storage.Chunk) {
	o, w := &b.outcomes[i], b.sweep.worker(worker)
	o.committed = false
	w.expect(w.capacity) // The executor goes upwards in memory.
	if int64(i) > b.firstExit.Load() {
		return
	}
	if _, exits := w.run(c, 0, c.Type().EntitiesPerChunk()); exits != 0 {
		b.noteExit(int64(i))
		return
	}
	o.savepoint.Save(c, b.rows)
	if b.draws {
		o.counters = append(o.counters[:0], c.Counters()...)
	}
	w.commit()
	o.committed, o.signals = true, w.appendSignals(o.signals[:0])
}

func (b *batch) noteExit(i int64) {
	for {
		first := b.firstExit.Load()
		if i >= first || b.firstExit.CompareAndSwap(first, i) {
			return
		}
	}
}

func (b *batch) undo(i int) {
	o := &b.outcomes[i]
	if !o.committed {
		return
	}
	o.savepoint.Restore()
	if b.draws {
		copy(b.chunks[i].Counters(), o.counters)
	}
}
