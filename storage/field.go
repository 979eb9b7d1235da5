package storage

import (
	"fmt"
	"math"
	"math/bits"
)

// A Value is a Go type that a field can be seen as.
type Value interface {
	float64 | float32 | Fixed32 | int32 | uint32 | Name | Handle
}

// A Field is a typed proxy for one field, on every type that has it. It works in
// three widths: Scalar, on an [Entity], and Wide and WideMask, on a [Batch].
//
// A Field[float64] fits float32 and Fixed32 fields alike, and rounds when it
// stores, so a system written with it runs under either numeric setting.
// Using a field on an entity that lacks it panics.
type Field[T Value] struct {
	places []place // by type
}

// A place is where one type keeps a field. A float32 row in a slab is by far the
// commonest, so the place repeats what finds its cells, and each access has a short
// path for it that makes no call.
type place struct {
	row *Row // nil if the type lacks the field
	// unit is the stored value of T(1), which is not 1 for a Fixed32.
	unit float64
	// floats is set for such a row, and mutable if it is not Static either.
	floats, mutable    bool
	cells              []uint32 // the slab, from the row's offset
	index, frameStride int
}

func newPlace(r *Row, unit float64) place {
	if r == nil || r.kind != KindFloat || r.tier == Cold {
		return place{row: r, unit: unit}
	}
	return place{r, unit, true, r.tier != Static, r.slab.cells[r.offset:], r.index, r.slab.frameStride}
}

// at returns the index in cells of a lane of the open frame.
func (p *place) at(c *Chunk, lane int) int {
	return int(c.blocks[p.index].slot)*p.frameStride + int(c.columns.Start) + lane
}

// open reports whether a write needs only to be stored, counted and marked dirty. That
// holds once the open frame has written the block, unless the row is watched.
func (p *place) open(c *Chunk) bool {
	s := c.typ.store
	return p.mutable && c.blocks[p.index].stamp == s.epoch && !c.asleep && p.row.watches == nil && (s.sweeping || c.disturbedIn(s.tick))
}

func (p *place) rowOf(c *Chunk) *Row {
	if p.row == nil {
		panic("storage: field used on type " + c.typ.name + ", which lacks its component")
	}
	return p.row
}

// Bind returns the proxy for a field. A uint32 also fits a bool or an enum.
func Bind[T Value](s *Store, id FieldID) (Field[T], error) {
	component := s.config.Components[id.Component]
	spec := component.Fields[id.Index]
	kind, unit := s.resolve(spec.Kind), 1.0
	var f Field[T]
	var fits bool
	switch any(T(0)).(type) {
	case float64:
		fits = kind.Real()
	case float32:
		fits = kind == KindFloat
	case Fixed32:
		fits, unit = kind == KindFixed, Fixed32(1).Float64()
	case int32:
		fits = kind == KindInt
	case uint32:
		fits = kind == KindUint || kind == KindBool || kind == KindEnum
	case Name:
		fits = kind == KindName
	case Handle:
		fits = kind == KindEntity
	}
	if !fits {
		return f, fmt.Errorf("storage: %s.%s is stored as %s, and cannot be bound as %T", component.Name, spec.Name, kind, T(0))
	}
	for _, t := range s.types {
		f.places = append(f.places, newPlace(t.Row(id), unit))
	}
	return f, nil
}

// Get returns an entity's value in the open frame.
func (f Field[T]) Get(e Entity) T {
	p := &f.places[e.chunk.typ.index]
	if p.floats && !e.chunk.asleep {
		return T(math.Float32frombits(p.cells[p.at(e.chunk, e.lane)]) + 0)
	}
	return T(p.get(e))
}

func (p *place) get(e Entity) float64 { return e.Get(p.rowOf(e.chunk)) / p.unit }

// Previous returns an entity's value in the last published frame.
func (f Field[T]) Previous(e Entity) T {
	p := &f.places[e.chunk.typ.index]
	return T(e.Previous(p.rowOf(e.chunk)) / p.unit)
}

// Set writes an entity's value, as Entity.Set does.
func (f Field[T]) Set(e Entity, v T) error {
	c := e.chunk
	p := &f.places[c.typ.index]
	if cell := math.Float32bits(float32(v)); cell&exponent != exponent && p.open(c) {
		p.cells[p.at(c, e.lane)] = cell
		e.Wrote()
		return nil
	}
	return e.Set(p.rowOf(c), float64(v)*p.unit)
}

// Load returns the values of a batch's eight lanes. Those outside its mask mean nothing.
func (f Field[T]) Load(b Batch) (values [batchLanes]T) {
	f.load(b, &values) // This much is inlined, which saves a copy.
	return values
}

func (f Field[T]) load(b Batch, values *[batchLanes]T) {
	p := &f.places[b.chunk.typ.index]
	if p.floats && !b.chunk.asleep {
		at := p.at(b.chunk, b.first)
		decodeFloats(values, (*[batchLanes]uint32)(p.cells[at:at+batchLanes]))
		return
	}
	for i := range values {
		values[i] = T(p.get(b.Entity(i)))
	}
}

// Store writes the lanes in a batch's mask. After an error none has changed.
func (f Field[T]) Store(b Batch, values [batchLanes]T) error {
	c := b.chunk
	p := &f.places[c.typ.index]
	if b.mask != 0 && p.open(c) {
		at := p.at(c, b.first)
		if encodeFloats((*[batchLanes]uint32)(p.cells[at:at+batchLanes]), &values, b.mask) {
			c.writes++
			c.dirtied[b.first>>6] |= uint64(b.mask) << (b.first & 63)
			return nil
		}
	}
	return storeEach(b, p, &values)
}

// storeEach is Store for any row and any values.
func storeEach[T Value](b Batch, p *place, values *[batchLanes]T) error {
	r := p.rowOf(b.chunk)
	if r.tier == Static {
		return ErrStatic
	}
	var cells [batchLanes]uint32
	for rest := b.mask; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros8(rest)
		cell, err := r.encode(float64(values[i]) * p.unit)
		if err != nil {
			return fmt.Errorf("%s of entity %d: %w", r, b.Entity(i).Handle(), err)
		}
		cells[i] = cell
	}
	if r.kind == KindEntity {
		var high [batchLanes]uint32
		for i, v := range values {
			cells[i], high[i] = uint32(Handle(v)), uint32(Handle(v)>>32)
		}
		b.store(r.High(), &high)
	}
	b.store(r, &cells)
	return nil
}
