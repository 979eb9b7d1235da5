package storage

import "unsafe"

// An optional component has its rows in every chunk of its type, and one more row, of
// KindBool, that says which entities have it. So adding and removing are ordinary writes:
// no entity moves, and history, hashes, watches and redoing need know nothing of them.

// PresenceIndex is the FieldID.Index that names the presence row of an optional component.
const PresenceIndex = -1

// An optional is one such component of one type.
type optional struct {
	presence *Row
	// added has the rows that Add resets, and removed those that Remove does.
	added, removed []*Row
}

// addPresenceRows must follow the rows of all the components.
func (t *Type) addPresenceRows(ids []ComponentID) {
	tier, first := Temporal, len(t.rows)
	if t.cosmetic {
		tier = Volatile
	}
	for _, id := range ids {
		t.addRows(ComponentSpec{Name: t.store.config.Components[id].Name, Tier: tier}, FieldSpec{Name: "(present)", Kind: KindBool})
	}
	t.optionals = make(map[ComponentID]*optional, len(ids))
	for i, id := range ids {
		o := &optional{presence: &t.rows[first+i]}
		t.optionals[id], o.presence.optional = o, o
		t.required.unset(int(id))
		for j := range t.rowsOf(id) {
			r := &t.rowsOf(id)[j]
			r.presence = o.presence
			if r.tier != Static {
				o.added = append(o.added, r)
			}
			// A rollback could bring the component back, but not these fields.
			if r.tier == Temporal || t.cosmetic && r.tier != Static {
				o.removed = append(o.removed, r)
			}
		}
	}
}

// Presence returns the row that says which entities have an optional component, or nil if the
// type requires or lacks it. It is Temporal unless the type is cosmetic.
func (t *Type) Presence(id ComponentID) *Row {
	if o := t.optionals[id]; o != nil {
		return o.presence
	}
	return nil
}

// Presence is Type.Presence for the row's component.
func (r *Row) Presence() *Row { return r.presence }

// Resets returns the rows that SetPresent gives their defaults, for a presence row. The
// caller must not change the slice.
func (r *Row) Resets(present bool) []*Row {
	if present {
		return r.optional.added
	}
	return r.optional.removed
}

// Has reports whether the entity has a component.
func (e Entity) Has(id ComponentID) bool {
	t := e.chunk.typ
	return t.required.Has(int(id)) || t.signature.Has(int(id)) && e.Present(t.Presence(id))
}

// Present is Has for a presence row of the entity's type. It is true for nil, which a
// required component has.
func (e Entity) Present(presence *Row) bool {
	if presence == nil {
		return true
	}
	e.chunk.Wake()
	return *e.chunk.cell(presence, e.lane) != 0
}

// SetPresent adds or removes an optional component, by its presence row. Adding gives the
// fields their defaults, even if the entity has it already. Static ones never change.
//
// The fields of an absent component can still be read and written, and mean nothing.
func (e Entity) SetPresent(presence *Row, present bool) {
	was := e.Present(presence)
	if !was && !present {
		return
	}
	for _, r := range presence.Resets(present) {
		e.change(r, r.initial)
	}
	if !was {
		e.change(presence, 1)
	} else if !present {
		e.change(presence, 0)
	}
}

// change writes a cell of a chunk that is awake, unless it has that value.
func (e Entity) change(r *Row, cell uint32) {
	if *e.chunk.cell(r, e.lane) == cell {
		return
	}
	e.putCell(r, cell)
	e.chunk.noteWrite()
	e.chunk.dirtied.set(e.lane)
	for _, w := range r.Watches() {
		w.Mark(e)
	}
}

// A presencePlane is a block of a presence row with a bit for each cell. As with a chunk's hash,
// writes do nothing to keep it: the block's stamp and slot say whether it still holds.
type presencePlane struct {
	// stamp is 0, which no block has, if the block could still be written in place.
	stamp epoch
	slot  slot
	// none and all say that the bits are all clear, or all set.
	none, all bool
	lanes     Bitplane
}

// plane returns that of a presence row, in a chunk that is awake.
func (c *Chunk) plane(presence *Row) *presencePlane {
	p, b := &c.planes[len(c.blocks)-1-presence.index], &c.blocks[presence.index]
	if p.stamp != b.stamp || p.slot != b.slot {
		p.pack(presence.cellsAt(b.slot, c.columns))
		p.stamp, p.slot = b.stamp, b.slot
		if b.stamp == c.typ.store.epoch {
			p.stamp = 0
		}
	}
	return p
}

// pack takes a multiple of eight cells, each 0 or 1.
func (p *presencePlane) pack(cells []uint32) {
	if p.lanes == nil {
		p.lanes = make(Bitplane, wordsFor(len(cells)))
	}
	clear(p.lanes)
	some, every := uint32(0), uint32(fullBatch)
	for i, c := range unsafe.Slice((*[batchLanes]uint32)(cells), len(cells)/batchLanes) {
		bits := (c[0] | c[1]<<1) | (c[2]<<2 | c[3]<<3) | (c[4]<<4 | c[5]<<5) | (c[6]<<6 | c[7]<<7)
		p.lanes[i/8] |= uint64(bits) << (i % 8 * batchLanes)
		some, every = some|bits, every&bits
	}
	p.none, p.all = some == 0, every == fullBatch
}
