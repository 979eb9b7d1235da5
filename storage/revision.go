package storage

import (
	"cmp"
	"slices"
)

// A revision is a rewind whose ticks are being redone up to the present, as the package's section on redoing says.
type revision struct {
	active bool
	until  Tick
	// catchUp repeats on a chunk the sweeps that the open frame has had so far.
	catchUp func(*Chunk)
	alarms  []alarm // latest first
	// swept is the last frame that has had a sweep, and so has something to catch up on.
	swept epoch
}

type alarm struct {
	at    Tick
	chunk *Chunk
}

// Redo is Rewind for a caller that will redo every tick up to the present. The reader is offered
// only the last of them, in which Dirty is what differs from the frame it was offered before.
// If it is partial, the chunks that no change can have reached stay asleep, and cost nothing.
func (s *Store) Redo(tick Tick, partial bool) error {
	if partial {
		return s.revise(tick, catchUp)
	}
	return s.revise(tick, nil)
}

func (s *Store) revise(tick Tick, catchUp func(*Chunk)) error {
	if err := s.checkWindow(tick); err != nil {
		return err
	}
	s.Discard()
	if tick == s.tick-1 {
		return nil
	}
	r := &s.revision
	*r = revision{active: true, until: s.tick - 1, catchUp: catchUp, alarms: r.alarms[:0]}
	var sleepers []*Chunk
	for c := range s.eachChunk {
		switch {
		case c.typ.cosmetic:
		// Rows with no history may no longer be what the recorded ticks read.
		case catchUp == nil || c.lastUnkeptWrite > tick:
			c.revised = true
			c.restore(tick)
		default:
			sleepers = append(sleepers, c)
			if i, _ := slices.BinarySearch(c.disturbed, tick+1); i < len(c.disturbed) {
				c.revised, r.alarms = true, append(r.alarms, alarm{c.disturbed[i], c})
			}
		}
	}
	s.undoJournals(tick)
	for _, c := range sleepers {
		c.asleep = true
	}
	slices.SortFunc(r.alarms, func(a, b alarm) int { return cmp.Compare(b.at, a.at) })
	s.soundAlarms()
	return nil
}

func (s *Store) soundAlarms() {
	r := &s.revision
	for last := len(r.alarms) - 1; last >= 0 && r.alarms[last].at <= s.tick; last-- {
		r.alarms[last].chunk.rouse()
		r.alarms[last], r.alarms = alarm{}, r.alarms[:last]
	}
}

// endRevision is called with the last redone frame still open, and so finds the
// sleeping chunks where they should be. Otherwise they are rewound.
func (s *Store) endRevision(complete bool) {
	for c := range s.eachChunk {
		if !complete {
			c.rouse()
		}
		c.asleep = false
	}
	clear(s.revision.alarms)
	s.revision.active = false
}

// Redoing reports whether the open frame has been published before, and since rewound.
func (s *Store) Redoing() bool { return s.tick < s.horizon }

// Wake brings a sleeping chunk to the current point of the open frame. Every access
// does this itself, but it must happen on the store's goroutine.
func (c *Chunk) Wake() {
	if c.asleep {
		c.wake()
	}
}

func (c *Chunk) wake() {
	c.rouse()
	if s := c.typ.store; c.population > 0 {
		was := s.sweeping
		s.revision.catchUp(c)
		s.sweeping = was
	}
}

// rouse brings a sleeping chunk to the start of the open frame.
func (c *Chunk) rouse() {
	if c.asleep {
		c.asleep, c.revised = false, true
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
	for lane := 0; lane < c.typ.capacity && old.roster != c.roster; lane++ {
		if c.handles[lane] != old.handles[lane] {
			c.dirtied.set(lane)
		}
	}
}
