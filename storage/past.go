package storage

import (
	"errors"
	"slices"
)

// ErrAbsent reports an entity that did not exist in the frame asked for.
var ErrAbsent = errors.New("the entity did not exist at that tick")

// A Past is an entity as a kept frame has it. It is good until the open frame is closed.
type Past struct {
	entity Entity
	tick   Tick
}

// At finds an entity in a kept frame, even if it has been destroyed since. Cosmetic
// entities have no past. The error is a *WindowError or ErrAbsent.
func (s *Store) At(tick Tick, h Handle) (Past, error) {
	if err := s.checkWindow(tick); err != nil {
		return Past{}, err
	}
	e, found := s.Lookup(h)
	named := func(r record) bool { return r.handle == h }
	for later := s.tick; later > tick; later-- {
		j := s.journalAt(later)
		if i := slices.IndexFunc(j.destroyed, named); i >= 0 {
			e, found = j.destroyed[i].Entity, true
		}
		if slices.ContainsFunc(j.spawned, named) {
			found = false
		}
	}
	if !found || h.Cosmetic() {
		return Past{}, ErrAbsent
	}
	return Past{e, tick}, nil
}

// Type returns the entity's type.
func (p Past) Type() *Type { return p.entity.Type() }

// Get returns a field, or false if its tier is not Temporal and so keeps no past.
func (p Past) Get(r *Row) (float64, bool) {
	if r.tier != Temporal {
		return 0, false
	}
	return p.entity.decode(r, p.block), true
}

func (p Past) block(c *Chunk, r *Row) []uint32 {
	for _, old := range c.past.live() {
		if old.at > p.tick && r.kept && old.bank == r.bank.index && old.rows&r.bit != 0 {
			return r.cellsAt(old.slot, c.columns)
		}
	}
	if !r.kept { // With rollback off, the one kept frame is the last.
		return c.published(r)
	}
	return r.cellsAt(c.blocks[r.index].slot, c.columns)
}
