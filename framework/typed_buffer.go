package framework

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
)

// A buffer stands between one slice of a rule and one row of a chunk. A slice that is only
// read, and whose elements are the row's cells, is the block itself. Any other is a copy,
// which goes back only if the rule has changed it. While a row keeps changing, the copy is
// made straight into the block's next slot, so that going back is only a Commit.
type buffer interface {
	load(*storage.Chunk)
	// show points the rule's slice at some lanes.
	show(from, to int)
	store(*storage.Chunk) (changed bool, err error)
}

// An element is what a rule's slices hold. A bool is seen as a uint8.
type element interface {
	float64 | float32 | int32 | uint32 | uint8 | storage.Handle
}

type bufferOf[T element] struct {
	slice *[]T         // in the rule
	row   *storage.Row // nil for the handles
	// direct is set if a T has the same bits as its cell.
	direct, written bool
	// changing is set if the last chunk was changed, and inSlot if values is in the next slot.
	changing, inSlot bool
	values           []T // every lane of the chunk
	// scratch is the usual room for values, and before what load made of them unless direct.
	scratch, before []T
	cells           []uint32 // room to gather and to encode
}

func newBuffer(f sliceField, t *storage.Type, rule unsafe.Pointer) buffer {
	switch f.kind {
	case reflect.Float64:
		return newBufferOf[float64](f, t, rule)
	case reflect.Float32:
		return newBufferOf[float32](f, t, rule)
	case reflect.Int32:
		return newBufferOf[int32](f, t, rule)
	case reflect.Uint32:
		return newBufferOf[uint32](f, t, rule)
	case reflect.Bool:
		return newBufferOf[uint8](f, t, rule)
	default:
		return newBufferOf[storage.Handle](f, t, rule)
	}
}

func newBufferOf[T element](f sliceField, t *storage.Type, rule unsafe.Pointer) buffer {
	b := &bufferOf[T]{slice: (*[]T)(unsafe.Add(rule, f.offset)), written: f.written}
	if f.field != nil {
		n := t.EntitiesPerChunk()
		b.row, b.scratch, b.before, b.cells = t.Row(FieldID(f.field)), make([]T, n), make([]T, n), make([]uint32, n)
		b.direct = unsafe.Sizeof(T(0)) == 4 && b.row.Kind() != storage.KindFixed
	}
	return b
}

func (b *bufferOf[T]) show(from, to int) { *b.slice = b.values[from:to:to] }

func (b *bufferOf[T]) read(c *storage.Chunk) []uint32 {
	if b.row.Tier() != storage.Cold {
		return c.Read(b.row)
	}
	c.Gather(b.row, b.cells, 0)
	return b.cells
}

func (b *bufferOf[T]) load(c *storage.Chunk) {
	values := b.scratch
	b.inSlot = false
	if b.changing && b.direct && b.row.Tier() != storage.Cold && c.Full() {
		if src, dst := c.Rewrite(b.row); &src[0] != &dst[0] {
			values, b.inSlot = cast[T](dst), true
		}
	}
	b.values = values
	switch {
	case b.row == nil:
		b.values = cast[T](c.Handles())
	case b.direct && !b.written:
		b.values = cast[T](b.read(c))
	case b.direct:
		copy(values, cast[T](b.read(c)))
	case b.row.Kind() == storage.KindFloat:
		for lane, v := range cast[float32](b.read(c))[:len(values)] {
			values[lane] = T(v) + 0 // As Kind.Decode, never negative zero.
		}
	case b.row.Kind() == storage.KindFixed:
		for lane, v := range cast[storage.Fixed32](b.read(c))[:len(values)] {
			values[lane] = T(v.Float64())
		}
	default:
		for lane := range values {
			values[lane] = T(c.Entity(lane).Get(b.row))
		}
	}
	if b.written && !b.direct {
		copy(b.before, b.values)
	}
}

func (b *bufferOf[T]) store(c *storage.Chunk) (changed bool, err error) {
	if !b.written {
		return false, nil
	}
	kind, before := b.row.Kind(), b.before
	if b.direct {
		before = cast[T](b.read(c))
	}
	b.changing = !bytes.Equal(cast[byte](b.values), cast[byte](before))
	if !b.changing {
		return false, nil
	}
	if cells := b.encodeAll(); cells != nil {
		if b.inSlot {
			c.Commit(b.row)
		} else {
			c.Scatter(b.row, cells)
		}
		return true, nil
	}
	c.Gather(b.row, b.cells, 0)
	cells, before := b.cells[:len(b.values)], before[:len(b.values)]
	for lane, value := range b.values {
		switch v := float64(value); {
		case value == before[lane]: // A float32 may have rounded a Fixed32 that the rule left alone.
		case kind == storage.KindFixed && !math.IsNaN(v):
			cells[lane] = uint32(storage.ToFixed(v))
		case kind == storage.KindEntity: // It takes two cells.
			err = c.Entity(lane).Set(b.row, v)
		default:
			cells[lane], _ = kind.Encode(v)
			err = b.row.Check(v)
		}
		if err != nil {
			return false, fmt.Errorf("%s of entity %d: %w", b.row, c.Entity(lane).Handle(), err)
		}
	}
	if kind != storage.KindEntity {
		c.Scatter(b.row, cells)
	}
	return true, nil
}

// encodeAll returns the cells for the values, or nil if they need looking at one by one.
func (b *bufferOf[T]) encodeAll() []uint32 {
	kind, cells := b.row.Kind(), cast[uint32](b.values)
	if kind == storage.KindFloat && !b.direct {
		cells = b.cells
		floats := cast[float32](cells)[:len(b.values)]
		for lane, v := range b.values {
			floats[lane] = float32(v)
		}
	}
	if kind == storage.KindInt || kind == storage.KindUint || kind == storage.KindFloat && finite(cast[[4]uint64](cells)) {
		return cells
	}
	return nil
}

// finite reports whether some float32s, in pairs and eight at a time, have no NaN or
// infinity. Only their exponent, which is all ones, carries into the sign when 1 is added.
func finite(batches [][4]uint64) bool {
	const exponents, ones, signs = 0x7f800000_7f800000, 0x00800000_00800000, 0x80000000_80000000
	var carries uint64
	for i := range batches {
		b := &batches[i]
		carries |= (b[0]&exponents + ones) | (b[1]&exponents + ones) | (b[2]&exponents + ones) | (b[3]&exponents + ones)
	}
	return carries&signs == 0
}

// cast returns the memory of a slice as one of another type.
func cast[To, From any](s []From) []To {
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0])/unsafe.Sizeof(to))
}
