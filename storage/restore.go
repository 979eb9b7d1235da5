package storage

import (
	"errors"
	"fmt"
	"slices"
)

// maxOrdinals bounds the chunk tables of a restored store, which one far entity in
// each of many types could make huge. It is twice what the largest arenas hold.
const maxOrdinals = 2 * maxColumns / batchLanes

// IDs is what a pool of handles holds besides those of existing entities.
type IDs struct {
	// Free is the stack of handles to be issued, the next one last.
	Free []Handle
	// Spent holds the last handle of each id whose generations are used up.
	Spent []Handle
}

// A Population is the entities of one type, for [Store.Restore].
type Population struct {
	// Type is nil for entities that are not to come back.
	Type    *Type
	Handles []Handle
	// Positions has one for each handle.
	Positions []int
}

// Position returns the entity's place among those of its type: its chunk's ordinal
// times the entities per chunk, plus its lane.
func (e Entity) Position() int { return e.position() }

// Valid reports whether a store could have issued the handle.
func (h Handle) Valid() bool { return h.number() > 0 && h < handleLimit }

// IDs returns the simulation's pool, then the cosmetic one. Call it between frames.
func (s *Store) IDs() (pools [2]IDs) {
	for i := range pools {
		p := &s.ids[i]
		free := make(Bitplane, wordsFor(len(p.entities)))
		for _, h := range p.free {
			free.set(h.number() - 1)
		}
		pools[i].Free = slices.Clone(p.free)
		for n, e := range p.entities {
			if e.chunk == nil && !free.Has(n) {
				pools[i].Spent = append(pools[i].Spent, handleLimit-generationStep+Handle(n+1)|p.tag)
			}
		}
	}
	return pools
}

// Restore fills a new store with another's entities, and opens the frame at tick,
// where its window will begin. It returns the entities of each population, with
// their type's defaults: set their fields with Init, and then Publish.
//
// The handles of a population with no type go stale. So do those of a type that has
// become cosmetic or ceased to be, whose entities get new ones.
//
// The arguments may come from a damaged file. The error is a *FullError if they are
// sound but do not fit. After any error the store is only good for closing.
func (s *Store) Restore(tick Tick, ids [2]IDs, populations []Population) ([][]Entity, error) {
	if s.tick != 0 || len(s.ids[0].entities)+len(s.ids[1].entities) > 0 || tick < 0 {
		return nil, errors.New("only a new store can be restored, and not to a negative tick")
	}
	if err := s.restorePools(ids, populations); err != nil {
		return nil, err
	}
	if err := s.checkPositions(populations); err != nil {
		return nil, err
	}
	s.oldest = tick
	s.open(tick)
	restored := make([][]Entity, len(populations))
	for i, p := range populations {
		for j, h := range p.Handles {
			if p.Type == nil {
				s.ids[h.pool()].retire(h)
				continue
			}
			e, err := s.reinstate(p.Type, p.Positions[j], h)
			if err != nil {
				return nil, err
			}
			restored[i] = append(restored[i], e)
		}
	}
	return restored, nil
}

// restorePools requires that each id, from 1 up, is accounted for exactly once.
func (s *Store) restorePools(ids [2]IDs, populations []Population) error {
	var all [2][]Handle
	for _, p := range populations {
		for _, h := range p.Handles {
			all[h.pool()] = append(all[h.pool()], h)
		}
	}
	for i, handles := range all {
		handles = slices.Concat(handles, ids[i].Free, ids[i].Spent)
		seen := make(Bitplane, wordsFor(len(handles)))
		for _, h := range handles {
			if !h.Valid() || h.pool() != i || h.number() > len(handles) {
				return fmt.Errorf("handle %d cannot have been issued", h)
			}
			if seen.assign(h.number()-1, true) == 0 {
				return fmt.Errorf("the id of handle %d is used twice", h)
			}
		}
		if slices.ContainsFunc(ids[i].Free, func(h Handle) bool { return h < generationStep }) {
			return errors.New("a free handle has never been used")
		}
		s.ids[i].entities, s.ids[i].free = make([]Entity, len(handles)), slices.Clone(ids[i].Free)
	}
	return nil
}

// checkPositions relies on spawns taking the lowest free place: an entity can be at
// position n only if n others had ids at the time.
func (s *Store) checkPositions(populations []Population) error {
	ids, ordinals := len(s.ids[0].entities)+len(s.ids[1].entities), 0
	for _, p := range populations {
		if p.Type == nil || len(p.Positions) == 0 {
			continue
		}
		last := slices.Max(p.Positions)
		ordinals += last / p.Type.capacity
		if last >= ids || ordinals > maxOrdinals || slices.Min(p.Positions) < 0 {
			return fmt.Errorf("the positions of type %s are out of range", p.Type.name)
		}
	}
	return nil
}

// reinstate is Spawn with the place and the handle given.
func (s *Store) reinstate(t *Type, position int, h Handle) (Entity, error) {
	if b := &s.buckets[t.partition]; b.budget > 0 && b.taken >= b.budget {
		return Entity{}, &FullError{Type: t, Partition: t.partition, Limit: b.budget, Budget: true}
	}
	c, err := t.chunkAt(position / t.capacity)
	if err != nil {
		return Entity{}, err
	}
	e := Entity{c, position % t.capacity}
	if c.taken.Has(e.lane) {
		return Entity{}, fmt.Errorf("position %d of type %s is used twice", position, t.name)
	}
	if pool := &s.ids[h.pool()]; pool == s.poolOf(t) {
		pool.entities[h.number()-1] = e
	} else {
		pool.retire(h)
		h = s.poolOf(t).issue(e)
	}
	e.spawn(h)
	return e, nil
}
