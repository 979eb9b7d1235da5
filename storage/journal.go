package storage

import "slices"

// A journal is the spawns and destroys of one frame: what undoing it needs
// besides the retired blocks.
type journal struct {
	spawned, destroyed []record
	// saved holds, for each destroyed simulation entity in turn, the cells of its
	// rows that keep no history, since its lane may be reused.
	saved []uint32
}

type record struct {
	Entity
	handle Handle
}

// maxReusedCapacity is the capacity above which a journal is freed instead of reused, so that
// one burst of spawns does not hold its memory for ever.
const maxReusedCapacity = 1 << 14

func (s *Store) journalAt(tick Tick) *journal { return &s.journals[int(tick)%len(s.journals)] }

func (j *journal) reset() {
	if cap(j.spawned)+cap(j.destroyed) > maxReusedCapacity && len(j.spawned)+len(j.destroyed) < maxReusedCapacity/4 {
		*j = journal{}
	}
	clear(j.spawned)
	clear(j.destroyed)
	j.spawned, j.destroyed, j.saved = j.spawned[:0], j.destroyed[:0], j.saved[:0]
}

func (j *journal) commit(s *Store) {
	for _, r := range j.spawned {
		r.setTicking(r.Alive())
		r.chunk.newborn.unset(r.lane)
	}
	for _, r := range j.destroyed {
		t := r.Type()
		if !t.cosmetic && !s.config.NoRollback {
			for _, row := range t.unkept {
				j.saved = append(j.saved, r.chunk.Read(row)[r.lane*row.stride])
			}
		}
		s.poolOf(t).retire(r.handle)
		r.chunk.lastDestroy = s.tick
		r.leave()
	}
}

// undoOpen undoes a journal that was not committed.
func (j *journal) undoOpen(s *Store) {
	for _, r := range j.destroyed {
		r.setAlive(true)
		r.setTicking(true)
	}
	for _, r := range slices.Backward(j.spawned) {
		r.unspawn(s)
	}
	j.reset()
}

// undoPublished undoes the simulation's part of a committed journal.
func (j *journal) undoPublished(s *Store) {
	for _, r := range slices.Backward(j.destroyed) {
		t := r.Type()
		if t.cosmetic {
			continue
		}
		s.poolOf(t).undoRetire(r.handle, r.Entity)
		r.occupy(r.handle)
		r.setAlive(true)
		r.setTicking(true)
		first := len(j.saved) - len(t.unkept)
		for i, row := range t.unkept {
			r.putCell(row, j.saved[first+i])
		}
		j.saved = j.saved[:first]
	}
	for _, r := range slices.Backward(j.spawned) {
		if !r.handle.Cosmetic() {
			r.unspawn(s)
		}
	}
	j.reset()
}

func (r record) unspawn(s *Store) {
	r.setAlive(false)
	r.setTicking(false)
	r.chunk.newborn.unset(r.lane)
	s.poolOf(r.Type()).undoIssue(r.handle)
	r.leave()
}
