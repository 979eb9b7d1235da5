package storage

import (
	"fmt"
	"slices"
)

// A retired is the slot that some rows of a bank had before the frame at moved them.
type retired struct {
	at   Tick
	rows rowSet
	// bank is the bank's index, so that the collector need not scan a history.
	bank uint16
	slot slot
}

// A history is a chunk's retired blocks, oldest first. Together with the current
// slots it is the table of every kept frame.
type history struct {
	entries []retired
	head    int
}

func (h *history) live() []retired { return h.entries[h.head:] }

func (h *history) push(r retired) {
	if len(h.entries) == cap(h.entries) && h.head >= len(h.entries)/2 {
		h.entries, h.head = h.entries[:copy(h.entries, h.live())], 0
	}
	h.entries = append(h.entries, r)
}

// retire notes that the open frame has moved some rows out of a slot.
func (c *Chunk) retire(b *bank, rows rowSet, from slot) {
	if s := c.typ.store; b.kept {
		c.past.push(retired{at: s.tick, rows: rows, bank: b.index, slot: from})
	} else {
		c.slots[b.firstSlot+int(from)].busy &^= rows
		c.lastUnkeptWrite = s.highestTick
	}
}

// expire frees the slots that only frames before oldest name.
func (c *Chunk) expire(oldest Tick) {
	h := &c.past
	for ; h.head < len(h.entries) && h.entries[h.head].at <= oldest; h.head++ {
		old := &h.entries[h.head]
		c.slots[c.typ.banks[old.bank].firstSlot+int(old.slot)].busy &^= old.rows
	}
}

// restore returns the kept blocks to what they were in the frame to, and reports
// whether any moved.
func (c *Chunk) restore(to Tick) bool {
	kept, _ := slices.BinarySearch(c.disturbed, to+1)
	c.disturbed = c.disturbed[:kept]
	h, moved := &c.past, false
	for last := len(h.entries) - 1; last >= h.head && h.entries[last].at > to; last-- {
		old := h.entries[last]
		for r := range c.typ.banks[old.bank].each(old.rows) {
			c.putBack(r, old.slot)
		}
		h.entries, moved = h.entries[:last], true
	}
	return moved
}

func (c *Chunk) putBack(r *Row, at slot) {
	c.use(r, c.blocks[r.index].slot).busy &^= r.bit
	c.place(r, at)
	if c.hash != nil {
		c.hash.settled = false
	}
}

// A WindowError reports a tick whose frame is not kept.
type WindowError struct{ Tick, Oldest, Newest Tick }

func (e *WindowError) Error() string {
	return fmt.Sprintf("tick %d is outside the rollback window, which is %d to %d", e.Tick, e.Oldest, e.Newest)
}

// Window returns the oldest and newest published frames that are kept. With
// rollback off they are the same.
func (s *Store) Window() (oldest, newest Tick) { return s.oldest, s.tick - 1 }

func (s *Store) checkWindow(tick Tick) error {
	if oldest, newest := s.Window(); tick < oldest || tick > newest {
		return &WindowError{tick, oldest, newest}
	}
	return nil
}

// Rewind discards the open frame and every one after tick, and opens the frame
// that follows tick. Temporal fields, spawns and destroys are undone; a destroyed
// entity returns with all its tiers. Other fields and cosmetic entities stay as
// they are. An error means that nothing changed.
func (s *Store) Rewind(tick Tick) error {
	if err := s.checkWindow(tick); err != nil {
		return err
	}
	s.Discard()
	for c := range s.eachChunk {
		if c.restore(tick) {
			c.keepDirty(c.active)
		}
	}
	s.undoJournals(tick)
	return nil
}

// undoJournals undoes the spawns and destroys after tick, and opens the frame that follows it.
func (s *Store) undoJournals(tick Tick) {
	undone := s.tick - 1
	s.open(tick + 1)
	for c := range s.eachChunk {
		c.lastDestroy = min(c.lastDestroy, tick)
	}
	for ; undone > tick; undone-- {
		s.journalAt(undone).undoPublished(s)
	}
	// What was put back belongs to the frame at tick, and must survive a Discard.
	s.epoch++
}
