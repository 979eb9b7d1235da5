package storage

import "slices"

// A Rewriter does Chunk.Rewrite and Chunk.Commit for the same rows of one chunk after
// another. Rows that are always rewritten together stay in the same slot as each other,
// and it then moves them all for little more than the cost of one. The zero value has
// no rows. Each worker needs its own.
type Rewriter struct {
	chunk *Chunk
	parts []rewriterPart
}

// A rewriterPart is the rows that are in one bank.
type rewriterPart struct {
	bank    *bank
	rows    rowSet
	targets []rewriteTarget
	// together is set if the rows are all going from one slot to the slab's turn.
	together bool
	from     slot
}

// A rewriteTarget repeats what it needs of its row, to save following the pointer.
type rewriteTarget struct {
	row           *Row
	index, offset int
	src, dst      *[]uint32
}

// Add adds a row that is not Cold, and says where Begin is to put its blocks.
func (w *Rewriter) Add(r *Row, src, dst *[]uint32) {
	i := slices.IndexFunc(w.parts, func(p rewriterPart) bool { return p.bank == r.bank })
	if i < 0 {
		i, w.parts = len(w.parts), append(w.parts, rewriterPart{bank: r.bank})
	}
	p := &w.parts[i]
	p.rows, p.targets = p.rows|r.bit, append(p.targets, rewriteTarget{r, r.index, r.offset, src, dst})
}

// Begin is Rewrite for each row. It reports whether every dst is apart from its src.
func (w *Rewriter) Begin(c *Chunk) (apart bool) {
	c.Wake()
	w.chunk, apart = c, true
	for i := range w.parts {
		p := &w.parts[i]
		p.together = p.beginTogether(c)
		if p.together {
			continue
		}
		for _, t := range p.targets {
			*t.src, *t.dst = c.Rewrite(t.row)
			apart = apart && &(*t.src)[0] != &(*t.dst)[0]
		}
	}
	return apart
}

func (p *rewriterPart) beginTogether(c *Chunk) bool {
	c.touch()
	sl, now, blocks := p.bank.slab, c.typ.store.epoch, c.blocks
	if c.notTicking > 0 || !c.slots[p.bank.firstSlot+int(sl.turn)].ready(p.rows) || c.snapshots != nil && p.held(c) {
		return false
	}
	from, size := blocks[p.targets[0].index].slot, c.typ.capacity
	src := sl.cells[int(from)*sl.frameStride+int(c.columns.Start):]
	dst := sl.cells[int(sl.turn)*sl.frameStride+int(c.columns.Start):]
	for i := range p.targets {
		t := &p.targets[i]
		if b := &blocks[t.index]; b.stamp == now || b.slot != from {
			return false
		}
		start, end := t.offset, t.offset+size
		*t.src, *t.dst = src[start:end:end], dst[start:end:end]
	}
	p.from = from
	return true
}

// held reports whether the reader may be looking at any of the rows in the slab's turn.
func (p *rewriterPart) held(c *Chunk) bool {
	reader := c.typ.store.reader
	return slices.ContainsFunc(p.targets, func(t rewriteTarget) bool { return reader.protects(c, t.row, p.bank.slab.turn) })
}

// Commit is Chunk.Commit for each row, in the chunk of the last Begin.
func (w *Rewriter) Commit() {
	c := w.chunk
	for i := range w.parts {
		p := &w.parts[i]
		if !p.together {
			for _, t := range p.targets {
				c.Commit(t.row)
			}
			continue
		}
		to, blocks := p.bank.slab.turn, c.blocks
		moved := block{stamp: c.typ.store.epoch, slot: to, before: p.from}
		for i := range p.targets {
			blocks[p.targets[i].index] = moved
		}
		c.retire(p.bank, p.rows, p.from)
		c.slots[p.bank.firstSlot+int(to)].busy |= p.rows
	}
}
