package physics

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/storage"
)

// A mirror is a decoded copy of every body in the store, which it keeps in the broad phase.
type mirror struct {
	app *framework.App
	// types has those that have a body, in order. byIndex has nil for the others.
	types, byIndex []*bodyType
	count          int
	broad          broad.Phase[*body]
	// unlinked is a body that has not been given its neighbours, because there were too many.
	unlinked *body
	// changed has the bodies whose fields have been read anew since the last step, and removed
	// those that have left the store.
	changed, removed []*body
	// terrains has the bodies that are terrain, in no order.
	terrains []*body
	// lostJoined is set when a step has dropped a body that a joint held.
	lostJoined bool
	// stale is set when the store has gone back, so that chunks' versions say nothing.
	stale bool
	// steps counts those that have begun.
	steps uint64
}

// A block is the bodies of one chunk.
type block struct {
	chunk *storage.Chunk
	// version is the chunk's when the bodies last matched it.
	version uint64
	// These are by lane.
	bodies  []*body
	proxies []proxy
	// unread has the lanes that may have changed.
	unread storage.Bitplane
	// reads counts the times that it has been read since mirror.steps became readBefore.
	reads, readBefore uint64
}

// sync brings the bodies' fields up to date. It changes no memory, so it does not matter
// how often a query calls it between steps.
func (m *mirror) sync() {
	for _, k := range m.types {
		next := 0
		for c := range k.stored.Chunks() {
			for len(k.blocks) <= c.Ordinal() {
				k.blocks = append(k.blocks, nil)
			}
			m.removeBlocks(k.blocks[next:c.Ordinal()])
			next = c.Ordinal() + 1
			blk := k.blocks[c.Ordinal()]
			if blk == nil {
				lanes := k.stored.EntitiesPerChunk()
				blk = &block{bodies: make([]*body, lanes), proxies: make([]proxy, lanes), unread: make(storage.Bitplane, (lanes+63)/64)}
				k.blocks[c.Ordinal()] = blk
			}
			if version := c.Version(); m.stale || blk.chunk != c || blk.version != version {
				if k.watch != nil {
					k.collectChanges()
				}
				if k.watch == nil || m.stale || blk.chunk != c {
					blk.markAll()
				}
				blk.chunk, blk.version = c, version
				k.countRead(blk, m.steps)
				m.read(k, blk)
			}
		}
		m.removeBlocks(k.blocks[next:])
		k.blocks = k.blocks[:next]
	}
	m.stale = false
}

func (m *mirror) read(k *bodyType, blk *block) {
	const negativeZero = 1 << 31
	var columns [slots][]uint32
	var floats [slots]bool
	for s, row := range &k.rows {
		if row != nil {
			columns[s], floats[s] = blk.chunk.Read(row), row.Kind() == storage.KindFloat
		}
	}
	defer clear(blk.unread)
	for lane := range blk.unread.Lanes() {
		b, e := blk.bodies[lane], blk.chunk.Entity(lane)
		if b != nil && (!e.Alive() || e.Handle() != b.handle) {
			m.remove(b)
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
		if k.terrain != nil {
			cells = terrainCells
		}
		// A child's parent moves it. Only a trigger can be one and say that it is dynamic.
		if k.parent != nil && broad.Motion(cells[slotMotion]) == broad.Dynamic && e.Get(k.parent) != 0 {
			cells[slotMotion] = uint32(broad.Kinematic)
		}
		if b == nil {
			b = &body{handle: e.Handle(), typ: k, block: blk, lane: int32(lane)}
			b.Proxy = &blk.proxies[lane]
			blk.bodies[lane], blk.proxies[lane] = b, proxy{Rank: rankOf(e), Body: b}
			m.count++
		}
		if k.ownVelocity {
			copy(cells[slotVelocity:slotShape], b.cells[slotVelocity:])
		}
		refitted := b.refit(e)
		switch absent := !k.filter.Passes(e); {
		case absent && !b.absent:
			b.absent, b.broken = true, false
			m.broad.Remove(&b.Node)
			m.queue(b)
		case !absent && (cells != b.cells || !b.Placed() || refitted):
			b.absent = false
			m.update(b, &cells, refitted)
		}
	}
}

func (m *mirror) update(b *body, cells *[slots]uint32, refitted bool) {
	redefined := [slots - slotShape]uint32(cells[slotShape:]) != [slots - slotShape]uint32(b.cells[slotShape:])
	if b.typ.terrain != nil {
		m.noteTerrain(b, true)
	} else if redefined || refitted || !b.Placed() {
		b.broken = b.typ.checkEntity(b.entity()) != nil
	}
	if b.broken || slices.ContainsFunc([]slot{slotMotion, slotTrigger, slotLayer, slotMask}, func(s slot) bool { return cells[s] != b.cells[s] }) {
		m.broad.Remove(&b.Node)
	}
	b.cells = *cells
	b.decode()
	if !b.broken {
		m.place(b)
	}
	m.queue(b)
}

func (m *mirror) queue(b *body) {
	if !b.queued {
		b.queued, m.changed = true, append(m.changed, b)
	}
}

func (m *mirror) removeBlocks(blocks []*block) {
	for i, blk := range blocks {
		if blk == nil {
			continue
		}
		for _, b := range blk.bodies {
			if b != nil {
				m.remove(b)
			}
		}
		blocks[i] = nil
	}
}

func (m *mirror) remove(b *body) {
	m.broad.Remove(&b.Node)
	if b.typ.terrain != nil {
		m.noteTerrain(b, false)
	}
	b.block.bodies[b.lane], b.block, b.Proxy = nil, nil, new(*b.Proxy)
	m.count, m.removed = m.count-1, append(m.removed, b)
}

func (m *mirror) all(yield func(*body) bool) {
	for _, k := range m.types {
		for _, blk := range k.blocks {
			for lane := 0; blk != nil && lane < len(blk.bodies); lane++ {
				if b := blk.bodies[lane]; b != nil && !yield(b) {
					return
				}
			}
		}
	}
}

// find returns nil if no living entity with a body has the handle.
func (m *mirror) find(h storage.Handle) *body {
	e, ok := m.app.Store().Lookup(h)
	if !ok || m.typeOf(e.Type()) == nil || !e.Alive() {
		return nil
	}
	chunk, lane := e.Place()
	return m.typeOf(e.Type()).blocks[chunk.Ordinal()].bodies[lane]
}

// exists is true until the end of the tick that destroys a body's entity.
func (m *mirror) exists(b *body) bool {
	_, ok := m.app.Store().Lookup(b.handle)
	return ok
}
