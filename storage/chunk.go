package storage

// A Chunk is a run of columns that holds entities of one type. Its lanes number
// those columns from 0.
type Chunk struct {
	// The fields down to writes are all that a sweep needs. They are kept together
	// because a large sweep evicts them in every tick.
	typ     *Type
	ordinal int
	columns Range
	// population counts taken lanes, and notTicking those of them that do not tick.
	population, notTicking int
	// redone is set from when a redo first changes the chunk until the reader is next offered it.
	asleep, redone bool
	snapshots      *[handoffSlots]Snapshot

	blocks []block
	planes []presencePlane // for the last of the rows, from the end
	slots  []slotUse       // those of each bank in turn
	past   history

	ticking Bitplane // active, and already there when the frame opened
	stamp   epoch    // the last frame that changed the chunk
	dirtied Bitplane // written in that frame
	dirty   Bitplane // written before it, and not acknowledged
	writes  uint64

	// cold is the Cold tier, an array of structs. coldBefore is its content when
	// the frame coldStamp first wrote to it.
	cold, coldBefore []uint32
	coldStamp        epoch

	handles    []Handle
	active     Bitplane
	taken      Bitplane // active, or destroyed in the open frame
	newborn    Bitplane // spawned in the open frame, even if destroyed since
	membership uint64   // a version number, which changes whenever handles or active do

	// disturbed lists, in order, the frames that did more than sweep the chunk.
	disturbed []Tick
	// lastUnkeptWrite is the store's highestTick when a row with no history last changed.
	lastUnkeptWrite Tick

	counters     []uint32
	counterStamp epoch

	committed   [tierCount]int // blocks backed with memory
	vacant      bool           // listed in Store.vacant
	lastDestroy Tick           // no later published frame destroyed an entity here

	hash *chunkHash // nil until Store.Hash first finds an entity here
}

func newChunk(t *Type, ordinal int, columns Range) *Chunk {
	s := t.store
	c := &Chunk{
		typ: t, ordinal: ordinal, columns: columns,
		blocks:  make([]block, len(t.rows)),
		planes:  make([]presencePlane, len(t.optionals)),
		slots:   make([]slotUse, t.slotCount),
		cold:    make([]uint32, t.coldWidth*t.capacity),
		handles: make([]Handle, t.capacity),
	}
	// The planes that a sweep uses come first, to share cache lines.
	carve(t.capacity, &c.ticking, &c.dirtied, &c.dirty, &c.active, &c.taken, &c.newborn)
	for i := range t.rows {
		if r := &t.rows[i]; r.tier != Cold {
			// No frame names these columns, so the open one writes them in place.
			c.blocks[i].stamp = s.epoch
			c.commit(r, 0)
			c.place(r, 0)
		}
	}
	return c
}

// Type returns the type of the chunk's entities.
func (c *Chunk) Type() *Type { return c.typ }

// Columns returns the columns that the chunk has claimed.
func (c *Chunk) Columns() Range { return c.columns }

// Entity returns the entity in a lane.
func (c *Chunk) Entity(lane int) Entity { return Entity{c, lane} }

// Ticking returns the lanes that a sweep visits: those whose entity is alive and
// was spawned before the open frame. The caller must not change it.
func (c *Chunk) Ticking() Bitplane { return c.ticking }

// Full reports whether every lane is ticking.
func (c *Chunk) Full() bool { return c.population-c.notTicking == c.typ.capacity }

// Handles returns the handle in each lane. The caller must not change it.
func (c *Chunk) Handles() []Handle { return c.handles }

// MarkDirty records writes made through Write or Rewrite.
func (c *Chunk) MarkDirty(lanes Bitplane) {
	c.Wake()
	c.touch()
	c.noteWrite()
	c.dirtied.or(lanes)
	for _, w := range c.typ.watches {
		w.markSwept(c, lanes)
	}
}

// Version returns a number that changes with every write, spawn and destroy in the chunk,
// so that a cache can pass over the chunks that it has seen. It is not rewound, and says
// nothing of what Rewind, Redo or Discard have changed.
func (c *Chunk) Version() uint64 {
	c.Wake()
	return c.membership + c.writes
}

// Ordinal returns the chunk's place among those of its type.
func (c *Chunk) Ordinal() int { return c.ordinal }

// Counters returns a scratch cell for each lane, zero when the frame opened.
func (c *Chunk) Counters() []uint32 {
	c.Wake()
	if c.counters == nil {
		c.counters = make([]uint32, c.typ.capacity)
	}
	if now := c.typ.store.epoch; c.counterStamp != now {
		c.counterStamp = now
		clear(c.counters)
	}
	return c.counters
}

// touch prepares the chunk for a change. A frame's bookkeeping is done here, on
// first use, so that a chunk which nothing writes costs nothing.
func (c *Chunk) touch() {
	if s := c.typ.store; c.stamp != s.epoch {
		c.stamp = s.epoch
		c.settleDirty()
		c.expire(s.oldest)
	}
}

// settleDirty ends the frame that dirtied describes. What a redo writes does not
// count, since the reader is told only the difference that it made.
func (c *Chunk) settleDirty() {
	if !c.redone || c.snapshots == nil {
		c.keepDirty(c.dirtied)
	}
	clear(c.dirtied)
}

// keepDirty makes lanes Dirty until a frame that is published from now on is acknowledged.
func (c *Chunk) keepDirty(lanes Bitplane) {
	if c.snapshots != nil {
		for i := range c.snapshots {
			c.snapshots[i].since.or(lanes)
		}
	}
	c.dirty.or(lanes)
}
