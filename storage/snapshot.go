package storage

// A Frame is a published frame, as a Reader sees it.
type Frame struct {
	reader *Reader
	serial uint64
	tick   Tick
	names  []string
	chunks []*Snapshot
}

// Tick returns the frame's number.
func (f *Frame) Tick() Tick { return f.tick }

// Chunks returns the chunks that held entities, by type and then by ordinal.
func (f *Frame) Chunks() []*Snapshot { return f.chunks }

// Text returns the string that a name in this frame stands for.
func (f *Frame) Text(name Name) string { return f.names[name] }

// A Snapshot is one chunk of a pinned frame. It names the chunk's blocks and
// does not copy them.
type Snapshot struct {
	frame      *Frame
	serial     uint64
	typ        *Type
	columns    Range
	blocks     []block
	handles    []Handle
	membership uint64

	active, dirty, dirtied, clean Bitplane
	// since is what has been written after this frame, and so what must stay
	// Dirty when it is acknowledged. Only the store's goroutine uses it.
	since Bitplane
}

// Type returns the type of the chunk's entities. Its Row, Index, Tier and
// Partition methods are safe to call from the reader's goroutine.
func (s *Snapshot) Type() *Type { return s.typ }

// Columns returns the chunk's columns.
func (s *Snapshot) Columns() Range { return s.columns }

// Active returns the lanes that held a living entity.
func (s *Snapshot) Active() Bitplane { return s.active }

// Dirty returns the lanes written, spawned or destroyed since the last
// acknowledged frame.
func (s *Snapshot) Dirty() Bitplane {
	if s.frame.reader.acknowledged.Load() == s.serial {
		return s.clean
	}
	return s.dirty
}

// Flags returns a lane's bits.
func (s *Snapshot) Flags(lane int) Flags {
	return Active.when(s.active.Has(lane)) | Dirty.when(s.Dirty().Has(lane)) | DirtiedFrame.when(s.dirtied.Has(lane))
}

// Handle returns the handle of the entity in a lane.
func (s *Snapshot) Handle(lane int) Handle { return s.handles[lane] }

// Read returns a block, or nil for a Cold row: those have only the open frame.
func (s *Snapshot) Read(r *Row) []uint32 {
	if r.slab == nil {
		return nil
	}
	return r.cellsAt(s.blocks[r.index].slot, s.columns)
}

// Edition returns a number that differs between two snapshots of a chunk if a block does.
func (s *Snapshot) Edition(r *Row) uint64 {
	b := &s.blocks[r.index]
	return uint64(b.stamp)<<16 | uint64(b.slot)
}

// accountDirty closes the frame's dirty bits. seen is the frame that has just
// been acknowledged, if any, and target the one being filled.
func (c *Chunk) accountDirty(seen, target int) {
	if c.snapshots == nil {
		c.redone = false
		c.snapshots = new([handoffSlots]Snapshot)
		for i := range c.snapshots {
			s := &c.snapshots[i]
			carve(c.typ.capacity, &s.active, &s.dirty, &s.dirtied, &s.clean, &s.since)
			s.blocks, s.handles = make([]block, len(c.blocks)), make([]Handle, c.typ.capacity)
			copy(s.since, c.dirty)
		}
	}
	if seen != noFrame {
		copy(c.dirty, c.snapshots[seen].since)
	}
	c.touch()
	if r := c.typ.store.reader; c.redone {
		c.markChanges(r.listed(c, r.guarded.newest()))
		c.redone = false
	}
	copy(c.snapshots[target].dirtied, c.dirtied)
	c.settleDirty()
	clear(c.snapshots[target].since)
}

func (c *Chunk) snapshot(f *Frame, target int) *Snapshot {
	s := &c.snapshots[target]
	s.frame, s.serial, s.typ, s.columns = f, f.serial, c.typ, c.columns
	copy(s.dirty, c.dirty)
	copy(s.blocks, c.blocks)
	if s.membership != c.membership {
		s.membership = c.membership
		copy(s.active, c.active)
		copy(s.handles, c.handles)
	}
	return s
}
