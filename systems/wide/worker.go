package wide

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/internal/machine"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A worker runs a program on one chunk at a time.
//
// Where it can, the machine reads a field from its block and writes the block of
// the next frame, which is not part of the store until commit. Otherwise the
// field is staged: the machine works on a copy, and commit copies it back.
type worker struct {
	*Sweep
	machine  machine.Machine
	bindings []binding
	groups   int
	dirty    storage.Bitplane
	chunk    *storage.Chunk
	// full is set while the Live masks are those of a full chunk.
	full bool
}

type binding struct {
	scratch []uint32
	staged  bool
	// dst is the next frame's block, if the machine writes that directly.
	dst []uint32
}

func newWorker(s *Sweep) *worker {
	p := s.program
	w := &worker{Sweep: s, bindings: make([]binding, len(p.fields))}
	w.groups = (p.typ.EntitiesPerChunk() + isa.Lanes - 1) / isa.Lanes
	w.dirty = make(storage.Bitplane, (w.groups+1)/2)
	w.machine = machine.Machine{Host: w, State: isa.State{
		Code: p.code, Scalars: s.scalars,
		Cells: make([][]uint32, 2*len(p.fields)), Temps: make([]isa.Vector, p.temps),
		Masks: make([]uint32, w.groups*p.masks), MasksPerGroup: p.masks,
	}}
	return w
}

func (w *worker) mask(group int, register uint16) uint32 {
	masks := w.machine.Masks[group*w.program.masks:]
	return masks[register] & masks[isa.Live] // A group with no live lane did not run.
}

func (w *worker) any(register uint16) bool {
	if register == isa.Live || register == isa.Never {
		return register == isa.Live
	}
	for group := range w.groups {
		if w.mask(group, register) != 0 {
			return true
		}
	}
	return false
}

// run reports whether the chunk succeeded. It leaves the store's content unchanged.
func (w *worker) run(c *storage.Chunk) bool {
	p, m := w.program, &w.machine
	if !w.full || !c.Full() {
		ticking := c.Ticking()
		for group := range w.groups {
			m.Masks[group*p.masks+isa.Live] = uint32(ticking[group/2] >> (group % 2 * isa.Lanes))
		}
	}
	w.chunk, w.full = c, c.Full()
	// The kernels only notice that a float overflowed. The twins saturate it, or find a NaN.
	if simd := w.executor.SIMD(); !w.attempt(simd) && (!simd || !w.attempt(false)) {
		return false
	}
	for _, out := range p.signals {
		if out.signal == failure && w.any(out.mask) {
			return false
		}
	}
	return true
}

func (w *worker) attempt(simd bool) bool {
	w.machine.SIMD = simd
	for i, f := range w.program.fields {
		w.bind(f, &w.bindings[i])
	}
	whole := w.program.typ.EntitiesPerChunk() / isa.Lanes
	return w.machine.Run(0, whole) && (whole == w.groups || w.runTail(whole))
}

func (w *worker) bind(f *field, b *binding) {
	c, cells := w.chunk, w.machine.Cells
	b.staged, b.dst = false, nil
	switch {
	case f.row == nil || f.row.Tier() == storage.Cold:
	case f.stores == 0:
		cells[f.before()] = c.Read(f.row)
		return
	case f.written.Always():
		// A field that only a branch stores is staged instead, so that its block stays
		// shared with the last frame when no entity takes the branch.
		if src, dst := c.Rewrite(f.row); &src[0] != &dst[0] {
			cells[f.before()], cells[f.after()], b.dst = src, dst, dst
			return
		}
	}
	b.staged = true
	w.stage(f, b, 0)
}

func (w *worker) stage(f *field, b *binding, from int) {
	if b.scratch == nil {
		b.scratch = make([]uint32, w.groups*isa.Lanes)
	}
	if f.row == nil {
		copy(b.scratch, w.chunk.Counters())
	} else {
		w.chunk.Gather(f.row, b.scratch, from)
	}
	w.machine.Cells[f.before()], w.machine.Cells[f.after()] = b.scratch, b.scratch
}

// runTail stages a chunk's last few lanes, since a kernel takes a whole group and
// the columns after them are another chunk's.
func (w *worker) runTail(group int) bool {
	from := group * isa.Lanes
	for i, f := range w.program.fields {
		if b := &w.bindings[i]; !b.staged {
			w.stage(f, b, from)
		}
	}
	ok := w.machine.Run(group, group+1)
	for _, b := range w.bindings {
		if b.dst != nil {
			copy(b.dst[from:], b.scratch[from:])
		}
	}
	return ok
}

func (w *worker) commit() {
	c, p := w.chunk, w.program
	var dirty storage.Bitplane
	everyLane := false
	for i, f := range p.fields {
		switch b := &w.bindings[i]; {
		case b.dst != nil:
			c.Commit(f.row)
			everyLane = true
			continue
		case f.stores == 0 || !w.any(p.written[i]):
			continue
		case f.row == nil:
			copy(c.Counters(), b.scratch)
			continue
		default:
			c.Scatter(f.row, b.scratch)
		}
		if everyLane = everyLane || p.written[i] == isa.Live; everyLane {
			continue
		}
		if dirty == nil {
			dirty = w.dirty
			clear(dirty)
		}
		for group := range w.groups {
			dirty[group/2] |= uint64(w.mask(group, p.written[i])) << (group % 2 * isa.Lanes)
		}
	}
	if everyLane {
		dirty = c.Ticking()
	}
	if dirty != nil {
		c.MarkDirty(dirty)
	}
}

func (w *worker) appendSignals(signals []Signal) []Signal {
	outputs := w.program.signals
	for group := 0; group < w.groups && len(outputs) > 0; group++ {
		var raised uint32
		for _, out := range outputs {
			raised |= w.mask(group, out.mask)
		}
		for lane := range machine.Each(raised) {
			for _, out := range outputs {
				if w.mask(group, out.mask)>>lane&1 != 0 {
					signals = append(signals, Signal{group*isa.Lanes + lane, out.signal})
				}
			}
		}
	}
	return signals
}
