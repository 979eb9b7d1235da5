package wide

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/internal/machine"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A worker runs a program on a range of one chunk's lanes at a time.
//
// The machine reads a field from its block. Where it can, it writes the block of the
// next frame, which is not part of the store until commit. Otherwise it writes
// scratch, and commit copies that to the block.
type worker struct {
	*Sweep
	machine  machine.Machine
	bindings []binding
	capacity int
	dirty    storage.Bitplane

	chunk *storage.Chunk
	// The last run has results for the lanes from one up to the other, which are in the
	// groups from first up to end. Live has no lane outside that range.
	from, to, first, end int
	// full is set while the Live masks are those of a whole, full chunk.
	full bool
}

type binding struct {
	scratch []uint32
	// src and dst are the field's block and the next frame's, if the machine writes that directly.
	src, dst []uint32
	// staged is set if the machine reads scratch too.
	staged bool
}

func newWorker(s *Sweep, scalars []float64) *worker {
	p := s.program
	w := &worker{Sweep: s, bindings: make([]binding, len(p.fields)), capacity: p.typ.EntitiesPerChunk()}
	groups := groupsFor(w.capacity)
	w.dirty = make(storage.Bitplane, (groups+1)/2)
	for i := range w.bindings {
		w.bindings[i].scratch = make([]uint32, groups*isa.Lanes)
	}
	w.machine = machine.Machine{Host: w, SIMD: s.executor.SIMD(), State: isa.State{
		Code: p.code, Scalars: scalars,
		Cells: make([][]uint32, 2*len(p.fields)), Temps: make([]isa.Vector, p.temps),
		Masks: make([]uint32, groups*p.masks), MasksPerGroup: p.masks,
	}}
	return w
}

func groupsFor(lanes int) int { return (lanes + isa.Lanes - 1) / isa.Lanes }

func (w *worker) live(group int) *uint32 { return &w.machine.Masks[group*w.program.masks+isa.Live] }

func (w *worker) mask(group int, register uint16) uint32 {
	masks := w.machine.Masks[group*w.program.masks:]
	return masks[register] & masks[isa.Live] // A group with no live lane did not run.
}

// run computes the results of the lanes from one up to another, which is the end of a
// group or of the chunk. It leaves the store's content unchanged. It stops at the first
// lane that exits, and bit i of exits says that lane stop+i is likely to as well.
func (w *worker) run(c *storage.Chunk, from, to int) (stop int, exits uint32) {
	m := &w.machine
	w.chunk, w.from, w.to, w.first, w.end = c, from, to, from/isa.Lanes, groupsFor(to)
	w.setLive()
	switch {
	case m.Scalars[w.program.exitAll] != 0:
		w.exitEveryLane()
	case !w.attempt():
		// The kernels only notice that a float overflowed. The twins saturate it, or find a NaN.
		w.full, m.SIMD = false, false
		w.setLive()
		w.attempt()
		m.SIMD = true
	}
	if m.Exits == 0 {
		return to, 0
	}
	group, lane := m.EndGroup-1, bits.TrailingZeros32(m.Exits)
	*w.live(group) &= 1<<lane - 1
	w.to, w.full = group*isa.Lanes+lane, false
	w.end = groupsFor(w.to)
	return w.to, m.Exits >> lane
}

func (w *worker) setLive() {
	full := w.from == 0 && w.to == w.capacity && w.chunk.Full()
	if full && w.full {
		return
	}
	w.full = full
	ticking := w.chunk.Ticking()
	for group := w.first; group < w.end; group++ {
		*w.live(group) = uint32(ticking[group>>1] >> (group & 1 * isa.Lanes))
	}
	*w.live(w.first) &^= 1<<(w.from%isa.Lanes) - 1
}

// exitEveryLane leaves the machine as a program of one unconditional exit would.
func (w *worker) exitEveryLane() {
	m := &w.machine
	m.Exits = 0
	for group := w.first; group < w.end && m.Exits == 0; group++ {
		m.Exits, m.EndGroup = *w.live(group), group+1
	}
}

func (w *worker) attempt() bool {
	for i, f := range w.program.fields {
		w.bind(f, &w.bindings[i])
	}
	whole := w.to / isa.Lanes
	if !w.machine.Run(w.first, whole) {
		return false
	}
	return whole == w.end || w.machine.Exits != 0 || w.runTail(whole)
}

func (w *worker) bind(f *field, b *binding) {
	c, cells := w.chunk, w.machine.Cells
	b.dst, b.staged = nil, false
	switch {
	case f.row == nil:
		cells[f.before()], cells[f.after()] = c.Counters(), b.scratch
	case f.row.Tier() == storage.Cold:
		w.stage(f, b, w.first*isa.Lanes)
	case f.written.Always() && w.from == 0:
		// A field that only a branch stores goes to scratch instead, so that its block
		// stays shared with the last frame when no entity takes the branch.
		src, dst := c.Rewrite(f.row)
		if &src[0] == &dst[0] {
			dst = b.scratch
		} else {
			b.src, b.dst = src, dst
		}
		cells[f.before()], cells[f.after()] = src, dst
	default:
		cells[f.before()], cells[f.after()] = c.Read(f.row), b.scratch
	}
}

// stage has the machine work on a copy of a field, from the given lane on.
func (w *worker) stage(f *field, b *binding, from int) {
	if f.row == nil {
		copy(b.scratch[from:], w.chunk.Counters()[from:])
	} else {
		w.chunk.Gather(f.row, b.scratch[:w.to], from)
	}
	b.staged = true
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
	for i := range w.bindings {
		if b := &w.bindings[i]; b.dst != nil {
			copy(b.dst[from:], b.scratch[from:])
		}
	}
	return ok
}
