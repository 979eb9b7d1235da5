package storage

// A Savepoint takes back a sweep's writes to one chunk. It copies only the blocks that
// the open frame has written already: a write to any other leaves the old one in its
// slot. The zero value is ready to use, and keeps its buffers from one Save to the next.
type Savepoint struct {
	chunk *Chunk
	rows  []savedRow
	// cells holds the copied blocks, in the order of rows.
	cells []uint32
	// cold is empty if no Cold row was saved.
	cold    []uint32
	dirtied Bitplane
	// retired is the length of the chunk's history.
	retired int
}

type savedRow struct {
	*Row
	block block
}

// Save notes some rows of a chunk, and which of its lanes are dirty.
func (p *Savepoint) Save(c *Chunk, rows []*Row) {
	c.Wake()
	c.touch()
	now := c.typ.store.epoch
	p.chunk, p.rows, p.cells, p.cold = c, p.rows[:0], p.cells[:0], p.cold[:0]
	p.dirtied, p.retired = append(p.dirtied[:0], c.dirtied...), len(c.past.live())
	for _, r := range rows {
		if r.tier == Cold {
			if len(p.cold) == 0 {
				p.cold = append(p.cold, c.cold...)
			}
			continue
		}
		b := c.blocks[r.index]
		p.rows = append(p.rows, savedRow{r, b})
		if b.stamp == now {
			p.cells = append(p.cells, c.Read(r)...)
		}
	}
}

// Restore returns the chunk to what it was at Save. The same frame must be open,
// and nothing but the saved rows written since.
func (p *Savepoint) Restore() {
	c, cells := p.chunk, p.cells
	now := c.typ.store.epoch
	for _, w := range c.typ.watches {
		w.markSwept(c, c.dirtied)
	}
	for _, r := range p.rows {
		switch b := &c.blocks[r.index]; {
		case r.block.stamp == now:
			cells = cells[copy(c.Read(r.Row), cells):]
		case b.stamp == now:
			c.putBack(r.Row, r.block.slot)
			*b = r.block
		}
	}
	c.past.entries = c.past.entries[:c.past.head+p.retired]
	copy(c.cold, p.cold)
	copy(c.dirtied, p.dirtied)
}
