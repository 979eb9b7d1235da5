package wide

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/storage/prefetch"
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
	capacity int
	// rewriter binds the rewritten fields, and others is the rest.
	rewriter          storage.Rewriter
	rewritten, others []*field
	// scratch has room for a chunk of each field, and is laid out as the machine's cells:
	// a field's two blocks are the same.
	scratch [][]uint32
	dirty   storage.Bitplane
	// lanes has those of the chunk that tick and pass the filter. It may be in room.
	lanes, room storage.Bitplane

	chunk *storage.Chunk
	// The last run has results for the lanes from one up to the other, which are in the
	// groups from first up to end. Live has no lane outside that range.
	from, to, first, end int
	// The last run wrote these fields to scratch. inPlace has those that are rewritten,
	// whose blocks the open frame owns already, and indirect the rest.
	inPlace, indirect []*field
	// full is set while the Live masks are those of a whole, full chunk.
	full bool
}

func newWorker(s *Sweep, scalars []float64) *worker {
	p := s.program
	w := &worker{Sweep: s, capacity: p.typ.EntitiesPerChunk()}
	groups := groupsFor(w.capacity)
	w.dirty = make(storage.Bitplane, (groups+1)/2)
	w.machine = machine.Machine{Host: w, SIMD: s.executor.SIMD(), State: isa.State{
		Code: p.code, Scalars: scalars,
		Cells: make([][]uint32, 2*len(p.fields)), Temps: make([]isa.Vector, p.temps),
		Masks: make([]uint32, groups*p.masks), MasksPerGroup: p.masks,
	}}
	w.expect(w.capacity)
	for _, f := range p.fields {
		cells := make([]uint32, groups*isa.Lanes)
		w.scratch = append(w.scratch, cells, cells)
		if f.rewritten() {
			w.rewritten = append(w.rewritten, f)
			w.rewriter.Add(f.row, &w.machine.Cells[f.before()], &w.machine.Cells[f.after()])
		} else {
			w.others = append(w.others, f)
		}
	}
	return w
}

func groupsFor(lanes int) int { return (lanes + isa.Lanes - 1) / isa.Lanes }

// prefetch asks at once for what a run would otherwise miss in the cache one by one,
// which counts where a tick has many short sweeps.
func (w *worker) prefetch() {
	prefetch.Value(w)
	prefetch.Head(w.machine.Code)
	prefetch.Head(w.machine.Cells)
	prefetch.Head(w.machine.Masks)
}

// expect says which chunk the worker is likely to run after the next, by how many
// columns on it starts.
func (w *worker) expect(step int) { w.machine.NextBlock = step }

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
	w.chunk, w.from, w.to = c, from, to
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

// setLive sets the Live masks, and the groups to run. Empty ones at the end are left out.
func (w *worker) setLive() {
	full := w.from == 0 && w.to == w.capacity && w.chunk.Full() && w.Filter == nil
	w.lanes = w.Filter.Ticking(w.chunk, &w.room)
	if full && w.full {
		return
	}
	w.full = full
	ticking := w.lanes
	words := len(ticking)
	for words > 1 && ticking[words-1] == 0 {
		words--
	}
	occupied := 64*words - bits.LeadingZeros64(ticking[words-1])
	w.first, w.end = w.from/isa.Lanes, groupsFor(min(w.to, occupied))
	w.machine.BlockEnd = groupsFor(occupied) * isa.Lanes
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
	w.bind()
	whole := min(w.end, w.capacity/isa.Lanes)
	if !w.machine.Run(w.first, whole) {
		return false
	}
	return whole == w.end || w.machine.Exits != 0 || w.runTail(whole)
}

// bind points the machine at the chunk's blocks.
func (w *worker) bind() {
	c, cells := w.chunk, w.machine.Cells
	w.inPlace, w.indirect = w.inPlace[:0], w.indirect[:0]
	if w.from > 0 || !w.rewriter.Begin(c) {
		for _, f := range w.rewritten {
			if w.from > 0 {
				cells[f.before()] = c.Write(f.row)
			} else if &cells[f.before()][0] != &cells[f.after()][0] {
				continue
			}
			cells[f.after()], w.inPlace = w.scratch[f.after()], append(w.inPlace, f)
		}
	}
	for _, f := range w.others {
		switch {
		case f.row == nil:
			w.bindIndirect(f, c.Counters())
		case f.cold():
			staged := w.scratch[f.before()]
			c.Gather(f.row, staged[:w.to], w.from)
			w.bindIndirect(f, staged)
		default:
			w.bindIndirect(f, c.Read(f.row))
		}
	}
}

func (w *worker) bindIndirect(f *field, src []uint32) {
	w.machine.Cells[f.before()] = src
	if f.stores > 0 {
		w.machine.Cells[f.after()], w.indirect = w.scratch[f.after()], append(w.indirect, f)
	}
}

// runTail runs a chunk's last few lanes in scratch, since a kernel takes a whole group
// and the columns after them are another chunk's.
func (w *worker) runTail(group int) bool {
	m, from := &w.machine, group*isa.Lanes
	cells := m.Cells
	for _, f := range w.program.fields {
		copy(w.scratch[f.before()][from:], cells[f.before()][from:])
	}
	m.Cells = w.scratch
	ok := m.Run(group, group+1)
	m.Cells = cells
	for _, f := range w.rewritten {
		copy(cells[f.after()][from:], w.scratch[f.after()][from:])
	}
	return ok
}
