package physics

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A block is the bodies of one chunk.
type block struct {
	chunk *storage.Chunk
	// version is the chunk's when the bodies last matched it.
	version uint64
	// These are by lane.
	bodies  []*body
	proxies []proxy
}

// gather brings the bodies' fields up to date. It changes no memory, so it does not matter
// how often a query calls it between steps.
func (w *world) gather() {
	for _, k := range w.kinds {
		next := 0
		for c := range k.stored.Chunks() {
			for len(k.blocks) <= c.Ordinal() {
				k.blocks = append(k.blocks, nil)
			}
			w.retireBlocks(k.blocks[next:c.Ordinal()])
			next = c.Ordinal() + 1
			blk := k.blocks[c.Ordinal()]
			if blk == nil {
				lanes := k.stored.EntitiesPerChunk()
				blk = &block{bodies: make([]*body, lanes), proxies: make([]proxy, lanes)}
				k.blocks[c.Ordinal()] = blk
			}
			if version := c.Version(); w.stale || blk.chunk != c || blk.version != version {
				blk.chunk, blk.version = c, version
				w.read(k, blk)
			}
		}
		w.retireBlocks(k.blocks[next:])
		k.blocks = k.blocks[:next]
	}
	w.stale = false
}

func (w *world) read(k *kind, blk *block) {
	const negativeZero = 1 << 31
	var columns [slots][]uint32
	var floats [slots]bool
	for s, row := range &k.rows {
		if row != nil {
			columns[s], floats[s] = blk.chunk.Read(row), row.Kind() == storage.KindFloat
		}
	}
	for lane, b := range blk.bodies {
		e := blk.chunk.Entity(lane)
		if b != nil && (!e.Alive() || e.Handle() != b.handle) {
			w.retire(b)
			b = nil
		}
		if !e.Alive() {
			continue
		}
		var cells [slots]uint32
		for s, column := range &columns {
			if column != nil && (column[lane] != negativeZero || !floats[s]) {
				cells[s] = column[lane]
			}
		}
		if b == nil {
			b = &body{handle: e.Handle(), kind: k, block: blk, lane: int32(lane), proxy: &blk.proxies[lane]}
			blk.bodies[lane], blk.proxies[lane] = b, proxy{rank: rankOf(e), body: b}
			b.neighbours = b.few[:0]
			w.bodies++
		}
		if k.hidden {
			copy(cells[slotVelocity:slotShape], b.cells[slotVelocity:])
		}
		if cells != b.cells || b.leaf == 0 {
			w.update(b, &cells)
		}
	}
}

func (w *world) update(b *body, cells *[slots]uint32) {
	redefined := [slots - slotShape]uint32(cells[slotShape:]) != [slots - slotShape]uint32(b.cells[slotShape:])
	if redefined || b.leaf == 0 {
		b.broken = b.kind.checkEntity(b.entity()) != nil
	}
	if b.broken || slices.ContainsFunc([]slot{slotMotion, slotTrigger, slotLayer, slotMask}, func(s slot) bool { return cells[s] != b.cells[s] }) {
		w.uproot(b)
	}
	b.cells = *cells
	b.decode()
	if !b.broken {
		w.place(b)
	}
	w.queue(b)
}

func (w *world) queue(b *body) {
	if !b.queued {
		b.queued, w.changed = true, append(w.changed, b)
	}
}

func (w *world) retireBlocks(blocks []*block) {
	for i, blk := range blocks {
		if blk == nil {
			continue
		}
		for _, b := range blk.bodies {
			if b != nil {
				w.retire(b)
			}
		}
		blocks[i] = nil
	}
}

func (w *world) retire(b *body) {
	w.uproot(b)
	b.block.bodies[b.lane], b.block, b.proxy = nil, nil, new(*b.proxy)
	w.bodies, w.gone = w.bodies-1, append(w.gone, b)
}

func (w *world) eachBody(yield func(*body) bool) {
	for _, k := range w.kinds {
		for _, blk := range k.blocks {
			for lane := 0; blk != nil && lane < len(blk.bodies); lane++ {
				if b := blk.bodies[lane]; b != nil && !yield(b) {
					return
				}
			}
		}
	}
}

// bodyOf returns nil if no living entity with a body has the handle.
func (w *world) bodyOf(h storage.Handle) *body {
	e, ok := w.app.Store().Lookup(h)
	if !ok || w.kindOf(e.Type()) == nil || !e.Alive() {
		return nil
	}
	chunk, lane := e.Place()
	return w.kindOf(e.Type()).blocks[chunk.Ordinal()].bodies[lane]
}
