package storage

// Spawn creates an entity with its type's defaults, in the lowest lane of the
// lowest chunk that was free when the frame opened. It is alive at once and
// ticks from the next frame. If only holes have room, it calls Defragment. The error
// is a *FullError.
func (s *Store) Spawn(t *Type) (Entity, error) {
	if b := &s.buckets[t.partition]; b.budget > 0 && b.taken >= b.budget {
		return Entity{}, &FullError{Type: t, Partition: t.partition, Limit: b.budget, Budget: true}
	}
	e, err := t.freeLane()
	if err != nil {
		return Entity{}, err
	}
	e.chunk.Wake()
	e.chunk.Disturb()
	t.nextFree = e.position() + 1
	e.spawn(s.poolOf(t).issue(e))
	return e, nil
}

// spawn puts a new entity in a free lane of a chunk that is awake.
func (e Entity) spawn(h Handle) {
	c, s := e.chunk, e.chunk.typ.store
	e.occupy(h)
	e.setAlive(true)
	c.newborn.set(e.lane)
	// The lane's last entity left most fields at their defaults. Passing over those
	// keeps their blocks shared with the frame before, and saves copying them.
	rows := c.typ.rows
	for i := range rows {
		r := &rows[i]
		switch cell := c.cell(r, e.lane); {
		case *cell == r.initial:
		case c.blocks[i].stamp == s.epoch:
			*cell = r.initial
		default:
			e.putCell(r, r.initial)
		}
	}
	j := s.journalAt(s.tick)
	j.spawned = append(j.spawned, record{e, h})
}

// Admit makes the entities spawned so far in the open frame tick in it, and not only
// from the next. It is for spawns made between ticks, which no redone tick repeats.
func (s *Store) Admit() {
	for _, r := range s.journalAt(s.tick).spawned {
		r.setTicking(r.Alive())
	}
}

// Destroy makes an entity dead at once to queries and sweeps. Its fields and
// handle stay usable until the frame is published. A second call does nothing.
func (s *Store) Destroy(e Entity) {
	if !e.Alive() {
		return
	}
	e.chunk.Wake()
	e.chunk.Disturb()
	e.setAlive(false)
	e.setTicking(false)
	j := s.journalAt(s.tick)
	j.destroyed = append(j.destroyed, record{e, e.Handle()})
}

// Destroyed yields the entities destroyed in the open frame, in that order, and
// goes on to any that are destroyed meanwhile.
func (s *Store) Destroyed(yield func(Entity) bool) {
	j := s.journalAt(s.tick)
	for i := 0; i < len(j.destroyed) && yield(j.destroyed[i].Entity); {
		i++
	}
}

func (s *Store) poolOf(t *Type) *idPool {
	if t.cosmetic {
		return &s.ids[1]
	}
	return &s.ids[0]
}

func (t *Type) freeLane() (Entity, error) {
	for ordinal, lane := t.nextFree/t.capacity, t.nextFree%t.capacity; ; ordinal, lane = ordinal+1, 0 {
		c, err := t.chunkAt(ordinal)
		if err != nil {
			return Entity{}, err
		}
		if c.population < t.capacity {
			return Entity{c, c.taken.nextUnset(lane)}, nil
		}
	}
}

// chunkAt returns the chunk with an ordinal, claiming columns for it if need be.
func (t *Type) chunkAt(ordinal int) (*Chunk, error) {
	if ordinal < len(t.chunks) && t.chunks[ordinal] != nil {
		return t.chunks[ordinal], nil
	}
	b := &t.store.buckets[t.partition]
	columns, ok := b.claim(t.capacity)
	if !ok && t.store.Defragment() > 0 {
		columns, ok = b.claim(t.capacity)
	}
	if !ok {
		return nil, &FullError{Type: t, Partition: t.partition, Limit: b.arena.Len()}
	}
	for len(t.chunks) <= ordinal {
		t.chunks = append(t.chunks, nil)
	}
	t.chunks[ordinal] = newChunk(t, ordinal, columns)
	for _, w := range t.watches {
		w.grow()
	}
	return t.chunks[ordinal], nil
}

// occupy takes a free lane, whose entity is neither alive nor ticking yet.
func (e Entity) occupy(h Handle) {
	c := e.chunk
	c.handles[e.lane] = h
	c.taken.set(e.lane)
	c.population++
	c.notTicking++
	c.typ.store.buckets[c.typ.partition].taken++
}

// leave frees the lane of an entity that is neither alive nor ticking.
func (e Entity) leave() {
	c, t := e.chunk, e.chunk.typ
	c.handles[e.lane] = 0
	c.taken.unset(e.lane)
	c.population--
	c.notTicking--
	t.store.buckets[t.partition].taken--
	t.nextFree = min(t.nextFree, e.position())
	if c.population == 0 {
		t.store.vacate(c)
	}
}

func (e Entity) setAlive(alive bool) {
	c := e.chunk
	c.touch()
	c.dirtied.set(e.lane)
	c.membership++
	c.typ.alive += c.active.assign(e.lane, alive)
	for _, w := range c.typ.watches {
		w.mark(c, e.lane>>6, 1<<(e.lane&63))
	}
}

func (e Entity) setTicking(ticking bool) {
	e.chunk.notTicking -= e.chunk.ticking.assign(e.lane, ticking)
}
