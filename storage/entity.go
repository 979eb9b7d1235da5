package storage

import (
	"cmp"
	"math"
)

// An Entity is a lane of a chunk: the Scalar width of access. It is good until
// the frame is closed. Keep its Handle to find it again later.
type Entity struct {
	chunk *Chunk
	lane  int
}

// Handle returns the entity's handle.
func (e Entity) Handle() Handle { return e.chunk.handles[e.lane] }

// Type returns the entity's type.
func (e Entity) Type() *Type { return e.chunk.typ }

// Place returns the entity's chunk and its lane there.
func (e Entity) Place() (*Chunk, int) { return e.chunk, e.lane }

// Column returns the entity's EntityCacheIndex.
func (e Entity) Column() Column { return e.chunk.columns.Start + Column(e.lane) }

// Alive reports whether the entity has not been destroyed.
func (e Entity) Alive() bool { return e.chunk.active.Has(e.lane) }

// Flags returns the entity's bits in the open frame.
func (e Entity) Flags() Flags {
	c := e.chunk
	written := c.dirtied.Has(e.lane)
	return Active.when(e.Alive()) |
		Dirty.when(written || c.dirty.Has(e.lane)) |
		DirtiedFrame.when(written && c.stamp == c.typ.store.epoch)
}

// Get returns a field as the open frame has it so far. The row must be one of
// the entity's own type.
func (e Entity) Get(r *Row) float64 {
	if r.kind == KindEntity {
		return e.decode(r, (*Chunk).Read)
	}
	e.chunk.Wake()
	return r.kind.Decode(*e.chunk.cell(r, e.lane))
}

// Previous returns a field as it was when the frame opened. It means nothing
// for an entity that was spawned since.
func (e Entity) Previous(r *Row) float64 { return e.decode(r, (*Chunk).published) }

// Set writes a field, rounding as Kind.Encode does. After an error the field is unchanged.
func (e Entity) Set(r *Row, v float64) error {
	if r.tier == Static {
		return ErrStatic
	}
	return e.put(r, v)
}

// Init is Set for an entity that is being spawned: in that frame, it can write
// Static fields too.
func (e Entity) Init(r *Row, v float64) error {
	if !e.chunk.newborn.Has(e.lane) {
		return e.Set(r, v)
	}
	return e.put(r, v)
}

// Reinit lets Init write the Static fields of an entity from an earlier frame, for as long as f runs.
func (e Entity) Reinit(f func()) {
	defer e.chunk.newborn.assign(e.lane, e.chunk.newborn.Has(e.lane))
	e.chunk.newborn.set(e.lane)
	f()
}

// put is written out flat, since a call costs about as much as the rest of it.
func (e Entity) put(r *Row, v float64) error {
	var cell uint32
	if r.kind == KindFloat && v >= -math.MaxFloat32 && v <= math.MaxFloat32 {
		cell = math.Float32bits(float32(v))
	} else {
		var err error
		cell, err = r.encode(v)
		if err != nil {
			return err
		}
		if r.kind == KindEntity {
			cell = uint32(Handle(v))
			e.putCell(r.High(), uint32(Handle(v)>>32))
		}
	}
	c, s := e.chunk, e.chunk.typ.store
	if c.asleep || c.blocks[r.index].stamp != s.epoch {
		c.Write(r)
	}
	*c.cell(r, e.lane) = cell
	c.writes++
	if !s.sweeping && !c.disturbedIn(s.tick) {
		c.Disturb()
	}
	c.dirtied.set(e.lane)
	for _, w := range r.Watches() {
		w.Mark(e)
	}
	return nil
}

func (e Entity) putCell(r *Row, cell uint32) {
	c := e.chunk
	c.Wake()
	if c.blocks[r.index].stamp != c.typ.store.epoch {
		c.detach(r)
	}
	*c.cell(r, e.lane) = cell
}

func (e Entity) decode(r *Row, block func(*Chunk, *Row) []uint32) float64 {
	v := r.kind.Decode(block(e.chunk, r)[e.lane*r.stride])
	if r.kind == KindEntity {
		v += float64(Handle(block(e.chunk, r.High())[e.lane*r.stride]) << 32)
	}
	return v
}

// position orders the entities of a type.
func (e Entity) position() int { return e.chunk.ordinal*e.chunk.typ.capacity + e.lane }

// Compare orders entities as every walk does: by type, chunk ordinal and lane.
func Compare(a, b Entity) int {
	return cmp.Or(cmp.Compare(a.chunk.typ.index, b.chunk.typ.index), cmp.Compare(a.position(), b.position()))
}
