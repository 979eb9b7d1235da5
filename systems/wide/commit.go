package wide

import (
	"iter"

	"github.com/tnxrun/tnx/systems/wide/internal/machine"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A signal is one that an entity raised.
type signal struct{ lane, number int }

// commit puts the results of the last run in the store.
func (w *worker) commit() {
	if !w.full && !w.anyLive() {
		return
	}
	c := w.chunk
	everyLane, someLanes := len(w.rewritten) > 0, false
	if w.from == 0 {
		w.commitDirect()
	}
	if len(w.inPlace) > 0 {
		w.commitInPlace()
	}
	for _, f := range w.indirect {
		written := w.program.written[f.index]
		copied := w.copyOut(f, written)
		switch {
		case !copied || f.row == nil || everyLane:
		case written == isa.Live:
			everyLane = true
		default:
			if !someLanes {
				clear(w.dirty)
			}
			someLanes = true
			w.addDirty(written)
		}
	}
	switch {
	case everyLane && w.from == 0 && w.to == w.capacity:
		c.MarkDirty(w.lanes)
	case everyLane:
		clear(w.dirty)
		w.addDirty(isa.Live)
		c.MarkDirty(w.dirty)
	case someLanes:
		c.MarkDirty(w.dirty)
	}
}

// commitDirect moves to the blocks of the next frame. After an exit, those have yet to
// be given the lanes that the run did not reach. So it is for a group that the filter emptied.
func (w *worker) commitDirect() {
	if cells := w.machine.Cells; w.to < w.capacity {
		for _, f := range w.rewritten {
			copy(cells[f.after()][w.to:], cells[f.before()][w.to:])
		}
	}
	for from := 0; w.Filter != nil && from < w.to; from += isa.Lanes {
		if uint32(w.lanes[from>>6]>>(from&63)) != 0 {
			continue
		}
		for _, f := range w.rewritten {
			cells := w.machine.Cells
			copy(cells[f.after()][from:min(from+isa.Lanes, w.to)], cells[f.before()][from:])
		}
	}
	w.rewriter.Commit()
}

func (w *worker) commitInPlace() {
	cells := w.machine.Cells
	for from, to := range w.spans(isa.Live) {
		for _, f := range w.inPlace {
			copy(cells[f.before()][from:to], cells[f.after()][from:to])
		}
	}
}

// spans yields the last run's lanes in each stretch of groups where a mask is not empty.
func (w *worker) spans(register uint16) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for group := w.first; group < w.end; group++ {
			first := group
			for group < w.end && w.mask(group, register) != 0 {
				group++
			}
			if group > first && !yield(max(first*isa.Lanes, w.from), min(group*isa.Lanes, w.to)) {
				return
			}
		}
	}
}

func (w *worker) anyLive() bool {
	for group := w.first; group < w.end; group++ {
		if *w.live(group) != 0 {
			return true
		}
	}
	return false
}

// copyOut copies from scratch the groups in which a field was written, and
// reports whether there were any.
func (w *worker) copyOut(f *field, written uint16) (copied bool) {
	scratch := w.scratch[f.after()]
	for from, to := range w.spans(written) {
		copied = true
		switch {
		case f.row == nil:
			copy(w.chunk.Counters()[from:to], scratch[from:])
		case to-from == w.capacity:
			w.chunk.Scatter(f.row, scratch)
		default:
			w.chunk.ScatterRange(f.row, scratch, from, to)
		}
	}
	return copied
}

func (w *worker) addDirty(register uint16) {
	for group := w.first; group < w.end; group++ {
		w.dirty[group>>1] |= uint64(w.mask(group, register)) << (group & 1 * isa.Lanes)
	}
}

// appendSignals lists those of the last run by lane, and then as the program raises them.
func (w *worker) appendSignals(signals []signal) []signal {
	outputs := w.program.signals
	for group := w.first; group < w.end && len(outputs) > 0; group++ {
		var raised uint32
		for _, out := range outputs {
			raised |= w.mask(group, out.mask)
		}
		for lane := range machine.Each(raised) {
			for _, out := range outputs {
				if w.mask(group, out.mask)>>lane&1 != 0 {
					signals = append(signals, signal{group*isa.Lanes + lane, out.signal})
				}
			}
		}
	}
	return signals
}
