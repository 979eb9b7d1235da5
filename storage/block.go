package storage

// A slot is one of a slab's copies of every block.
type slot uint16

// A block is one row of one chunk. It is small because a sweep streams enough
// to evict it, so that every line of it is a cache miss in every tick.
type block struct {
	stamp epoch
	// The block is in slot, and was in before until the frame stamp moved it.
	slot, before slot
	next         slot // chosen by Rewrite, for Commit
}

// Read returns a block as the open frame has it so far. The caller must not
// change it. Like Write and Rewrite, it is not for Cold rows, which are not
// contiguous: use Gather and Scatter for those.
func (c *Chunk) Read(r *Row) []uint32 {
	c.Wake()
	if r.tier == Cold {
		return c.cold[r.offset:]
	}
	return r.cellsAt(c.blocks[r.index].slot, c.columns)
}

// cell is Read for one lane, without the cost of making a slice.
func (c *Chunk) cell(r *Row, lane int) *uint32 {
	if r.slab == nil {
		return &c.cold[r.offset+lane*r.stride]
	}
	return &r.slab.cells[int(c.blocks[r.index].slot)*r.slab.frameStride+r.offset+int(c.columns.Start)+lane]
}

// Write returns a block of the open frame for changing in place. The caller
// stores only cells that Kind.Encode could return, and calls MarkDirty.
func (c *Chunk) Write(r *Row) []uint32 {
	c.Wake()
	if c.blocks[r.index].stamp != c.typ.store.epoch {
		c.detach(r)
	}
	return c.Read(r)
}

// Rewrite is Write without the copy, for a sweep that stores every ticking lane.
// The sweep reads src, fills dst and calls Commit; until it does, the frame is
// unchanged. If the block cannot move, src and dst are the same.
func (c *Chunk) Rewrite(r *Row) (src, dst []uint32) {
	c.Wake()
	b, s := &c.blocks[r.index], c.typ.store
	if b.stamp == s.epoch || c.notTicking > 0 {
		cells := c.Write(r)
		return cells, cells
	}
	if c.stamp != s.epoch {
		c.touch()
	}
	// Taking slots in turn keeps the blocks of neighbouring chunks side by side,
	// so that a sweep is one stream in memory.
	b.next = r.slab.turn
	if c.snapshots != nil || !c.use(r, b.next).ready(r.bit) {
		b.next = c.chooseSlot(r)
	}
	return r.cellsAt(b.slot, c.columns), r.cellsAt(b.next, c.columns)
}

func (c *Chunk) chooseSlot(r *Row) (at slot) {
	switch {
	case c.free(r, r.slab.turn):
		at = r.slab.turn
	case c.free(r, r.slab.spare):
		at = r.slab.spare
	default:
		at = c.lowestFree(r)
	}
	c.commit(r, at)
	return at
}

// Commit makes the dst of the last Rewrite of a row its block.
func (c *Chunk) Commit(r *Row) {
	if b := &c.blocks[r.index]; b.stamp != c.typ.store.epoch {
		c.move(r, b.next)
	}
}

// Gather copies a row of any tier into dst, from the given lane to the end of either.
func (c *Chunk) Gather(r *Row, dst []uint32, from int) {
	cells := c.Read(r)
	if r.stride == 1 {
		copy(dst[from:], cells[from:])
		return
	}
	for lane := from; lane < min(len(dst), c.typ.capacity); lane++ {
		dst[lane] = cells[lane*r.stride]
	}
}

// Scatter copies a whole row of any tier from src. The caller calls MarkDirty.
func (c *Chunk) Scatter(r *Row, src []uint32) {
	c.Wake()
	if b := &c.blocks[r.index]; r.tier != Cold && b.stamp != c.typ.store.epoch {
		c.relocate(r)
	}
	c.ScatterRange(r, src, 0, c.typ.capacity)
}

// ScatterRange is Scatter for the lanes from one up to another. The rest keep their cells.
func (c *Chunk) ScatterRange(r *Row, src []uint32, from, to int) {
	cells := c.Write(r)
	if r.stride == 1 {
		copy(cells[from:to], src[from:])
		return
	}
	for lane := from; lane < to; lane++ {
		cells[lane*r.stride] = src[lane]
	}
}

// published returns a block as it was when the frame opened.
func (c *Chunk) published(r *Row) []uint32 {
	c.Wake()
	b := &c.blocks[r.index]
	switch {
	case b.stamp != c.typ.store.epoch:
		return c.Read(r)
	case r.tier == Cold:
		return c.coldBefore[r.offset:]
	}
	return r.cellsAt(b.before, c.columns)
}

// detach gives the open frame its own copy of a block.
func (c *Chunk) detach(r *Row) {
	b, now := &c.blocks[r.index], c.typ.store.epoch
	if r.tier != Cold {
		old := c.Read(r)
		c.relocate(r)
		copy(c.Read(r), old)
		return
	}
	c.touch()
	if c.coldStamp != now {
		c.coldStamp, c.coldBefore = now, append(c.coldBefore[:0], c.cold...)
	}
	b.stamp, c.lastUnkeptWrite = now, c.typ.store.highestTick
}

// relocate moves a block to a free slot, leaving its content behind.
func (c *Chunk) relocate(r *Row) {
	c.touch()
	to := c.lowestFree(r)
	c.commit(r, to)
	c.move(r, to)
}

func (c *Chunk) move(r *Row, to slot) {
	b := &c.blocks[r.index]
	c.retire(r.bank, r.bit, b.slot)
	b.before, b.slot, b.stamp = b.slot, to, c.typ.store.epoch
	c.use(r, to).busy |= r.bit
}

func (c *Chunk) place(r *Row, at slot) {
	c.blocks[r.index].slot = at
	c.use(r, at).busy |= r.bit
}

func (r *Row) cellsAt(at slot, columns Range) []uint32 {
	base := int(at)*r.slab.frameStride + r.offset
	start, end := base+int(columns.Start), base+int(columns.End)
	return r.slab.cells[start:end:end]
}

func (c *Chunk) commit(r *Row, at slot) {
	if use := c.use(r, at); use.committed&r.bit == 0 {
		use.committed |= r.bit
		c.committed[r.slab.tier]++
		commitMemory(asBytes(r.cellsAt(at, c.columns)))
	}
}

func (c *Chunk) free(r *Row, at slot) bool {
	return c.use(r, at).busy&r.bit == 0 && (c.snapshots == nil || !c.typ.store.reader.protects(c, r, at))
}

// lowestFree prefers low slots, so that a block which seldom changes keeps
// reusing the same two.
func (c *Chunk) lowestFree(r *Row) slot {
	for at := range slot(r.slab.slots) {
		if c.free(r, at) {
			return at
		}
	}
	panic("storage: a block has no free slot")
}
