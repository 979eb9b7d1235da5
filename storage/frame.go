package storage

import "slices"

// Tick returns the number of the open frame.
func (s *Store) Tick() Tick { return s.tick }

// Publish closes the open frame and opens the next. Entities destroyed in it
// give up their lanes and their handles go stale, those spawned in it begin to
// tick, and it becomes the frame that the reader pins.
func (s *Store) Publish() {
	s.closeSweeps(true)
	s.journalAt(s.tick).commit(s)
	if s.redo.active && s.tick == s.redo.until {
		s.endRedo(true)
	}
	if s.reader != nil && !s.redo.active {
		s.reader.publish(s.tick)
	}
	s.oldest = max(s.oldest, s.tick+1-Tick(s.config.TemporalFrames))
	if s.config.NoRollback {
		s.oldest = s.tick
	}
	s.open(s.tick + 1)
	s.journalAt(s.tick).reset()
	s.vacant = slices.DeleteFunc(s.vacant, s.reclaim)
	s.tidyArenas()
	if s.redo.active {
		s.wakeDue()
	}
}

func (s *Store) open(tick Tick) {
	s.tick, s.highestTick = tick, max(s.highestTick, tick)
	s.epoch++
	for tier := Static; tier <= Temporal; tier++ {
		s.slabs[tier].turn = slot(int(tick) % int(s.slabs[tier].spare))
	}
}

// Discard undoes everything done in the open frame, in every tier, and opens it afresh.
// It ends a redo, leaving the store as Rewind would have.
func (s *Store) Discard() {
	if s.redo.active {
		s.endRedo(false)
	}
	s.closeSweeps(false)
	for c := range s.eachChunk {
		if c.stamp == s.epoch {
			c.discard()
		}
	}
	s.journalAt(s.tick).undoOpen(s)
	s.invalidateWatches()
	s.epoch++
}

func (c *Chunk) discard() {
	s := c.typ.store
	clear(c.dirtied)
	c.restore(s.tick - 1)
	if c.coldStamp == s.epoch {
		copy(c.cold, c.coldBefore)
	}
	for i := range c.blocks {
		if r, b := &c.typ.rows[i], &c.blocks[i]; r.slab != nil && !r.kept && b.stamp == s.epoch {
			c.putBack(r, b.before)
		}
	}
}

// vacate notes that a chunk is empty.
func (s *Store) vacate(c *Chunk) {
	if !c.vacant {
		c.vacant, s.vacant = true, append(s.vacant, c)
	}
}

// reclaim gives an empty chunk's columns back once no kept or pinned frame names
// them. It reports whether the chunk can leave the vacant list.
func (s *Store) reclaim(c *Chunk) bool {
	t := c.typ
	if c.population > 0 {
		c.vacant = false
		return true
	}
	if !t.cosmetic && c.lastDestroy > s.oldest || c.snapshots != nil && s.reader.lists(c) {
		return false
	}
	c.asleep = false
	s.buckets[t.partition].giveBack(c.columns)
	t.chunks[c.ordinal] = nil
	for n := len(t.chunks); n > 0 && t.chunks[n-1] == nil; n-- {
		t.chunks = t.chunks[:n-1]
	}
	return true
}
