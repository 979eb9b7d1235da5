package storage

// A slot is one of a slab's copies of every block.
type slot uint16

// A block is one row of one chunk.
type block struct {
	cells []uint32 // in slot
	slot  slot
	// before is where the block was until the frame stamp moved it.
	before slot
	stamp  epoch
	next   slot // chosen by Rewrite, for Commit
	// busy marks the slots that kept frames name, and committed those that have
	// been backed with memory.
	busy, committed Bitplane
}

// Read returns a block as the open frame has it so far. The caller must not
// change it. Like Write and Rewrite, it is not for Cold rows, which are not
// contiguous: use Gather and Scatter for those.
func (c *Chunk) Read(r *Row) []uint32 { return c.blocks[r.index].cells }

// Write returns a block of the open frame for changing in place. The caller
// stores only cells that Kind.Encode could return, and calls MarkDirty.
func (c *Chunk) Write(r *Row) []uint32 {
	b := &c.blocks[r.index]
	if b.stamp != c.typ.store.epoch {
		c.detach(r)
	}
	return b.cells
}

// Rewrite is Write without the copy, for a sweep that stores every ticking lane.
// The sweep reads src, fills dst and calls Commit; until it does, the frame is
// unchanged. If the block cannot move, src and dst are the same.
func (c *Chunk) Rewrite(r *Row) (src, dst []uint32) {
	b, s := &c.blocks[r.index], c.typ.store
	if b.stamp == s.epoch || c.resting > 0 {
		cells := c.Write(r)
		return cells, cells
	}
	c.touch()
	// Taking slots in turn keeps the blocks of neighbouring chunks side by side,
	// so that a sweep is one stream in memory. The last slot is the spare.
	turn, spare := slot(uint32(s.tick)%uint32(r.slab.slots-1)), slot(r.slab.slots-1)
	switch {
	case c.free(r, turn):
		b.next = turn
	case c.free(r, spare):
		b.next = spare
	default:
		b.next = c.lowestFree(r)
	}
	c.commit(r, b.next)
	return b.cells, r.cellsAt(b.next, c.columns)
}

// Commit makes the dst of the last Rewrite of a row its block.
func (c *Chunk) Commit(r *Row) {
	if b := &c.blocks[r.index]; b.stamp != c.typ.store.epoch {
		c.move(r, b.next)
	}
}

// Gather copies a row of any tier into dst, from the given lane on.
func (c *Chunk) Gather(r *Row, dst []uint32, from int) {
	cells := c.blocks[r.index].cells
	if r.stride == 1 {
		copy(dst[from:], cells[from:])
		return
	}
	for lane := from; lane < c.typ.capacity; lane++ {
		dst[lane] = cells[lane*r.stride]
	}
}

// Scatter copies a whole row of any tier from src. The caller calls MarkDirty.
func (c *Chunk) Scatter(r *Row, src []uint32) {
	if b := &c.blocks[r.index]; r.tier != Cold && b.stamp != c.typ.store.epoch {
		c.relocate(r)
	}
	cells := c.Write(r)
	if r.stride == 1 {
		copy(cells, src)
		return
	}
	for lane, cell := range src[:c.typ.capacity] {
		cells[lane*r.stride] = cell
	}
}

// published returns a block as it was when the frame opened.
func (c *Chunk) published(r *Row) []uint32 {
	b := &c.blocks[r.index]
	switch {
	case b.stamp != c.typ.store.epoch:
		return b.cells
	case r.tier == Cold:
		return c.coldBefore[r.offset:]
	}
	return r.cellsAt(b.before, c.columns)
}

// detach gives the open frame its own copy of a block.
func (c *Chunk) detach(r *Row) {
	b, now := &c.blocks[r.index], c.typ.store.epoch
	if r.tier != Cold {
		old := b.cells
		c.relocate(r)
		copy(b.cells, old)
		return
	}
	c.touch()
	if c.coldStamp != now {
		c.coldStamp, c.coldBefore = now, append(c.coldBefore[:0], c.cold...)
	}
	b.stamp = now
}

// relocate moves a block to a free slot, leaving its content behind.
func (c *Chunk) relocate(r *Row) {
	c.touch()
	to := c.lowestFree(r)
	c.commit(r, to)
	c.move(r, to)
}

func (c *Chunk) move(r *Row, to slot) {
	b, s := &c.blocks[r.index], c.typ.store
	if r.kept {
		c.past.push(retired{at: s.tick, row: int32(r.index), slot: b.slot})
	} else {
		b.busy.unset(int(b.slot))
	}
	b.before, b.stamp = b.slot, s.epoch
	c.place(r, to)
}

func (c *Chunk) place(r *Row, at slot) {
	b := &c.blocks[r.index]
	b.slot, b.cells = at, r.cellsAt(at, c.columns)
	b.busy.set(int(at))
}

func (r *Row) cellsAt(at slot, columns Range) []uint32 {
	base := int(at)*r.slab.frameStride + r.offset
	start, end := base+int(columns.Start), base+int(columns.End)
	return r.slab.cells[start:end:end]
}

func (c *Chunk) commit(r *Row, at slot) {
	if b := &c.blocks[r.index]; !b.committed.Has(int(at)) {
		b.committed.set(int(at))
		commitMemory(asBytes(r.cellsAt(at, c.columns)))
	}
}

func (c *Chunk) free(r *Row, at slot) bool {
	return !c.blocks[r.index].busy.Has(int(at)) && (c.snapshots == nil || !c.typ.store.reader.protects(c, r, at))
}

// lowestFree prefers low slots, so that a block which seldom changes keeps
// reusing the same two.
func (c *Chunk) lowestFree(r *Row) slot {
	busy := c.blocks[r.index].busy
	for at := busy.nextUnset(0); at < r.slab.slots; at = busy.nextUnset(at + 1) {
		if c.free(r, slot(at)) {
			return slot(at)
		}
	}
	panic("storage: a block has no free slot")
}
