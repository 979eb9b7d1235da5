package hierarchy

import (
	"slices"

	"github.com/tnxrun/tnx/storage/prefetch"
)

// Follow places every child, parents first, or else returns a fault and places none. It is the last
// work of a frame, as storage.Store.Derive requires.
func (f *Forest) Follow() *Fault {
	f.refresh()
	if fault := f.rank(); fault != nil {
		return fault
	}
	replanned := f.plan()
	f.store.Derive(func() {
		redoing := f.store.Redoing()
		if redoing {
			f.wakeReached()
		} else if !replanned && f.settled == f.rewinds && !f.anyWritten() {
			return
		}
		f.placer.pass++
		for i, b := range f.order {
			if !b.chunk.Asleep() && f.due(b, redoing) {
				prefetchBatches(f.order[i+1:])
				f.placer.placeBatch(b, f.order[min(i+1, len(f.order)-1)])
			}
		}
		if !redoing {
			f.settled = f.rewinds
			f.ignoreOwnWrites()
		}
	})
	return nil
}

// ignoreOwnWrites empties the watches. Placing changes no link, but in a chunk that has had a spawn it
// looks to a watch as if it might have changed them all.
func (f *Forest) ignoreOwnWrites() {
	for _, t := range f.children {
		for more := true; more; {
			_, more = t.watch.Next()
		}
	}
}

// wakeReached wakes the children of parents that a redo has reached. A chunk may hold children of
// several depths, so waking it can reach back to a batch that has been passed.
func (f *Forest) wakeReached() {
	awake := func(s source) bool { return !s.chunk.Asleep() }
	for again := true; again; {
		again = false
		for _, b := range f.order {
			if b.chunk.Asleep() && slices.ContainsFunc(b.sources, awake) {
				b.chunk.Wake()
				again = true
			}
		}
	}
}

// anyWritten reports whether any batch can be due, at a cost that follows the chunks and not the batches.
func (f *Forest) anyWritten() bool {
	for i := range f.types {
		t := &f.types[i]
		rows := t.inputs
		if rows == nil && t.followed {
			rows = t.posed
		}
		if rows == nil {
			continue
		}
		for c := range t.stored.Chunks() {
			if c.Wrote(rows) {
				return true
			}
		}
	}
	return false
}

// due reports whether a batch may be out of place. What its sources remember is no guide after a
// rewind, unless the batch slept through the redo.
func (f *Forest) due(b *batch, redoing bool) bool {
	afresh := !b.placed || b.rewinds != f.rewinds && (redoing || b.typ.stored.Cosmetic())
	b.placed, b.rewinds = true, f.rewinds
	due := afresh || b.chunk.Wrote(b.typ.inputs)
	if b.scattered != nil { // Its many sources remember nothing.
		return due || slices.ContainsFunc(b.sources, func(s source) bool { return s.chunk.Wrote(s.typ.posed) })
	}
	for i := range b.sources {
		s := &b.sources[i]
		switch {
		case s.remembered == nil:
			due = due || s.chunk.Wrote(s.typ.posed)
		case afresh || s.chunk.Wrote(s.typ.posed):
			due = s.remember() || due
		}
	}
	return due
}

// remember notes the parents' poses, and reports whether any has changed.
func (s *source) remember() (changed bool) {
	for i, row := range s.typ.posed {
		if row == nil {
			continue
		}
		cells := s.chunk.Peek(row)
		for j := range s.remembered {
			known := &s.remembered[j]
			changed = changed || known.cells[i] != cells[known.lane]
			known.cells[i] = cells[known.lane]
		}
	}
	return changed
}

// prefetchBatches starts loading the records of the next two batches. Those of the second lead to its others.
func prefetchBatches(next []*batch) {
	if len(next) < 2 || next[0].live == nil {
		return
	}
	next[0].chunk.Prefetch()
	next[0].sources[0].chunk.Prefetch()
	prefetch.Head(next[0].sources[0].picks)
	prefetch.Head(next[0].live)
	next[1].chunk.PrefetchHeader()
	next[1].sources[0].chunk.PrefetchHeader()
}
