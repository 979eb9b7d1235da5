package wide

import (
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
	c, p := w.chunk, w.program
	everyLane, someLanes := false, false
	for i, f := range p.fields {
		b, written := &w.bindings[i], p.written[i]
		switch {
		case f.stores == 0:
		case b.dst != nil:
			if w.to < w.capacity {
				copy(b.dst[w.to:], b.src[w.to:])
			}
			c.Commit(f.row)
			everyLane = true
		case f.row == nil:
			w.copyOut(f, b, written)
		case written == isa.Live:
			w.copyOut(f, b, written)
			everyLane = true
		case w.copyOut(f, b, written):
			if !someLanes {
				clear(w.dirty)
			}
			someLanes = true
			w.addDirty(written)
		}
	}
	switch {
	case everyLane && w.from == 0 && w.to == w.capacity:
		c.MarkDirty(c.Ticking())
	case everyLane:
		clear(w.dirty)
		w.addDirty(isa.Live)
		c.MarkDirty(w.dirty)
	case someLanes:
		c.MarkDirty(w.dirty)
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

// copyOut copies from scratch each run of groups in which a field was written, and
// reports whether there were any.
func (w *worker) copyOut(f *field, b *binding, written uint16) (copied bool) {
	for group := w.first; group < w.end; group++ {
		first := group
		for group < w.end && w.mask(group, written) != 0 {
			group++
		}
		if group == first {
			continue
		}
		copied = true
		switch from, to := max(first*isa.Lanes, w.from), min(group*isa.Lanes, w.to); {
		case f.row == nil:
			copy(w.chunk.Counters()[from:to], b.scratch[from:])
		case to-from == w.capacity:
			w.chunk.Scatter(f.row, b.scratch)
		default:
			w.chunk.ScatterRange(f.row, b.scratch, from, to)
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
