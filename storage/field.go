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
	rows []*Row // by type
	// unit is the stored value of T(1), which is not 1 for a Fixed32.
	unit float64
}

// Bind returns the proxy for a field. A uint32 also fits a bool or an enum.
func Bind[T Value](s *Store, id FieldID) (Field[T], error) {
	component := s.config.Components[id.Component]
	spec := component.Fields[id.Index]
	f, kind := Field[T]{unit: 1}, s.resolve(spec.Kind)
	var fits bool
	switch any(T(0)).(type) {
	case float64:
		fits = kind.Real()
	case float32:
		fits = kind == KindFloat
	case Fixed32:
		fits, f.unit = kind == KindFixed, Fixed32(1).Float64()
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
		f.rows = append(f.rows, t.Row(id))
	}
	return f, nil
}

func (f Field[T]) row(t *Type) *Row {
	r := f.rows[t.index]
	if r == nil {
		panic("storage: field used on type " + t.name + ", which lacks its component")
	}
	return r
}

// Get returns an entity's value in the open frame.
func (f Field[T]) Get(e Entity) T { return T(e.Get(f.row(e.Type())) / f.unit) }

// Previous returns an entity's value in the last published frame.
func (f Field[T]) Previous(e Entity) T { return T(e.Previous(f.row(e.Type())) / f.unit) }

// Set writes an entity's value, as Entity.Set does.
func (f Field[T]) Set(e Entity, v T) error { return e.Set(f.row(e.Type()), float64(v)*f.unit) }

// Load returns the values of a batch's eight lanes. Those outside its mask mean nothing.
func (f Field[T]) Load(b Batch) (values [batchLanes]T) {
	r := f.row(b.chunk.typ)
	if r.kind == KindFloat && r.stride == 1 {
		for i, cell := range (*[batchLanes]uint32)(b.chunk.Read(r)[b.first:]) {
			values[i] = T(math.Float32frombits(cell) + 0)
		}
		return values
	}
	for i := range values {
		values[i] = T(b.Entity(i).Get(r) / f.unit)
	}
	return values
}

// Store writes the lanes in a batch's mask. After an error none has changed.
func (f Field[T]) Store(b Batch, values [batchLanes]T) error {
	r := f.row(b.chunk.typ)
	if r.tier == Static {
		return ErrStatic
	}
	var cells [batchLanes]uint32
	for rest := b.mask; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros8(rest)
		cell, err := r.encode(float64(values[i]) * f.unit)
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
