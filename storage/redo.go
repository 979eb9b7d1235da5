package storage

import (
	"cmp"
	"slices"
)

// A redo is a rewind whose ticks are being redone up to the present, as the package's section on redoing says.
type redo struct {
	active bool
	until  Tick
	// catchUp repeats on a chunk the sweeps that the open frame has had so far.
	catchUp func(*Chunk)
	wakeups []wakeup // latest first
	// swept is the last frame that has had a sweep, and so has something to catch up on.
	swept epoch
}

// A wakeup is the first redone tick that disturbed a sleeping chunk, and so when it must wake.
type wakeup struct {
	at    Tick
	chunk *Chunk
}

// Redo is Rewind for a caller that will redo every tick up to the present. The reader is offered
// only the last of them, in which Dirty is what differs from the frame it was offered before.
// If it is partial, the chunks that no change can have reached stay asleep, and cost nothing.
func (s *Store) Redo(tick Tick, partial bool) error {
	if partial {
		return s.beginRedo(tick, catchUp)
	}
	return s.beginRedo(tick, nil)
}

// beginRedo leaves no chunk asleep if catchUp is nil.
func (s *Store) beginRedo(tick Tick, catchUp func(*Chunk)) error {
	if err := s.checkWindow(tick); err != nil {
		return err
	}
	s.Discard()
	if tick == s.tick-1 {
		return nil
	}
	r := &s.redo
	*r = redo{active: true, until: s.tick - 1, catchUp: catchUp, wakeups: r.wakeups[:0]}
	var sleepers []*Chunk
	for c := range s.eachChunk {
		switch {
		case c.typ.cosmetic:
		// Rows with no history may no longer be what the recorded ticks read.
		case catchUp == nil || c.lastUnkeptWrite > tick:
			c.redone = true
			c.restore(tick)
		default:
			sleepers = append(sleepers, c)
			if i, _ := slices.BinarySearch(c.disturbed, tick+1); i < len(c.disturbed) {
				c.redone, r.wakeups = true, append(r.wakeups, wakeup{c.disturbed[i], c})
			}
		}
	}
	s.undoJournals(tick)
	for _, c := range sleepers {
		c.asleep = true
	}
	slices.SortFunc(r.wakeups, func(a, b wakeup) int { return cmp.Compare(b.at, a.at) })
	s.wakeDue()
	return nil
}

// wakeDue wakes the chunks that the open frame disturbed when it last ran.
func (s *Store) wakeDue() {
	r := &s.redo
	for last := len(r.wakeups) - 1; last >= 0 && r.wakeups[last].at <= s.tick; last-- {
		r.wakeups[last].chunk.rewindSleeper()
		r.wakeups[last], r.wakeups = wakeup{}, r.wakeups[:last]
	}
}

// endRedo ends every chunk's sleep. A complete redo has reached the present, where the sleeping
// chunks already are. After any other, they go back to the start of the open frame.
func (s *Store) endRedo(complete bool) {
	for c := range s.eachChunk {
		if !complete {
			c.rewindSleeper()
		}
		c.asleep = false
	}
	clear(s.redo.wakeups)
	s.redo.active = false
}

// Redoing reports whether the open frame has been published before, and since rewound.
func (s *Store) Redoing() bool { return s.tick < s.highestTick }

// RedoingInPart reports whether the open frame is part of a partial redo, which may pass over what no change has reached.
func (s *Store) RedoingInPart() bool { return s.redo.active && s.redo.catchUp != nil }

// Frontier returns the first tick that has never been published.
func (s *Store) Frontier() Tick { return s.highestTick }

// Wake brings a sleeping chunk to the current point of the open frame. Every access
// does this itself, but it must happen on the store's goroutine.
func (c *Chunk) Wake() {
	if c.asleep {
		c.wake()
	}
}

func (c *Chunk) wake() {
	c.rewindSleeper()
	if s := c.typ.store; c.population > 0 {
		was := s.sweeping
		s.redo.catchUp(c)
		s.sweeping = was
	}
}

// rewindSleeper wakes a sleeping chunk at the start of the open frame, without repeating its sweeps.
func (c *Chunk) rewindSleeper() {
	if c.asleep {
		c.asleep, c.redone = false, true
		c.restore(c.typ.store.tick - 1)
	}
}

// Disturb records that the open frame did more with the chunk than sweep it. Writes
// do this themselves; call it for a sweep that had effects beyond the chunk.
func (c *Chunk) Disturb() {
	s := c.typ.store
	if c.disturbedIn(s.tick) {
		return
	}
	if len(c.disturbed) == cap(c.disturbed) {
		c.disturbed = slices.DeleteFunc(c.disturbed, func(t Tick) bool { return t <= s.oldest })
	}
	c.disturbed = append(c.disturbed, s.tick)
}

// disturbedIn reports whether tick is the last one that disturbed the chunk.
func (c *Chunk) disturbedIn(tick Tick) bool {
	n := len(c.disturbed)
	return n > 0 && c.disturbed[n-1] == tick
}

// noteWrite is Disturb for a write, which is no disturbance inside a sweep.
func (c *Chunk) noteWrite() {
	c.writes++
	if !c.typ.store.sweeping {
		c.Disturb()
	}
}

// markChanges sets as written the lanes that differ from a snapshot, which is nil if
// the chunk was empty.
func (c *Chunk) markChanges(old *Snapshot) {
	copy(c.dirtied, c.active)
	if old == nil {
		return
	}
	clear(c.dirtied)
	for i := range c.blocks {
		r := &c.typ.rows[i]
		if r.tier == Cold || c.blocks[i].slot == old.blocks[i].slot {
			continue
		}
		now, then := c.Read(r), old.Read(r)
		for start := 0; start < len(now); start += wordLanes {
			end := min(start+wordLanes, len(now))
			if string(asBytes(now[start:end])) == string(asBytes(then[start:end])) {
				continue
			}
			for lane := start; lane < end; lane++ {
				if now[lane] != then[lane] && c.active.Has(lane) {
					c.dirtied.set(lane)
				}
			}
		}
	}
	for lane := 0; lane < c.typ.capacity && old.membership != c.membership; lane++ {
		if c.handles[lane] != old.handles[lane] {
			c.dirtied.set(lane)
		}
	}
}
