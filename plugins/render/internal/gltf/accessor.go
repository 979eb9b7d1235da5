package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// The types of an accessor's components.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

// components has the bytes of each type, and the value that stands for 1 where it is normalised.
var components = map[whole]struct {
	size int
	one  float32
}{
	signedByte: {1, math.MaxInt8}, unsignedByte: {1, math.MaxUint8}, signedShort: {2, math.MaxInt16},
	unsignedShort: {2, math.MaxUint16}, unsignedInt: {4, math.MaxUint32}, float: {4, 1},
}

// widths has the components of each type of element that is ever read. Only MAT2 and MAT3 have padding, and nothing uses them.
var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// maxNumbers bounds what a file's accessors decode to, since many may share their bytes, or have none.
// maxElements keeps every index exact in a float32.
const maxNumbers, maxElements = 1 << 26, 1 << 24

// A table is the elements of an accessor. The zero table stands for one that was left out.
type table struct {
	numbers []float32
	width   int
}

func (t table) len() int { return len(t.numbers) / max(t.width, 1) }

func (t table) at(i int) []float32 { return t.numbers[i*t.width : (i+1)*t.width] }

// table decodes an accessor, which must have one of some types of element. All of its numbers are finite.
func (f *File) table(r ref, types ...string) (table, error) {
	if r == 0 {
		return table{}, nil
	}
	a := &f.doc.Accessors[r.index()]
	if !slices.Contains(types, a.Type) {
		return table{}, corrupt("accessors[%d] is %.20q where %s is needed", r.index(), a.Type, strings.Join(types, " or "))
	}
	t := table{f.numbers[r], widths[a.Type]}
	if t.numbers != nil {
		return t, nil
	}
	if a.Count > maxElements {
		return t, tooLarge(maxElements, "elements in an accessor")
	}
	f.decoded += int(a.Count) * t.width
	if f.decoded > maxNumbers {
		return t, tooLarge(maxNumbers, "numbers in its accessors")
	}
	t.numbers = make([]float32, int(a.Count)*t.width)
	if a.BufferView != 0 {
		if err := f.decode(r, t, a.region, a.ComponentType); err != nil {
			return t, err
		}
	}
	if a.Sparse != nil {
		if err := f.substitute(r, t); err != nil {
			return t, err
		}
	}
	if one := components[a.ComponentType].one; a.Normalized && one > 1 {
		for i, v := range t.numbers {
			t.numbers[i] = max(v/one, -1)
		}
	}
	f.numbers[r] = t.numbers
	return t, nil
}

// substitute writes the elements that a sparse accessor lists.
func (f *File) substitute(r ref, t table) error {
	a := &f.doc.Accessors[r.index()]
	s := a.Sparse
	if s.Count > a.Count {
		return corrupt("accessors[%d] replaces %d of its %d elements", r.index(), s.Count, a.Count)
	}
	places, values := table{make([]float32, s.Count), 1}, table{make([]float32, int(s.Count)*t.width), t.width}
	if err := f.decode(r, places, s.Indices.region, s.Indices.ComponentType); err != nil {
		return err
	}
	if err := f.decode(r, values, s.Values, a.ComponentType); err != nil {
		return err
	}
	for i, place := range places.numbers {
		if place < 0 || place >= float32(a.Count) {
			return corrupt("accessors[%d] replaces element %.0f, and has only %d", r.index(), place, a.Count)
		}
		copy(t.at(int(place)), values.at(i))
	}
	return nil
}

// decode fills a table of an accessor from the bytes of a region.
func (f *File) decode(r ref, into table, from region, component whole) error {
	size := components[component].size
	if size == 0 {
		return corrupt("accessors[%d] has the unknown componentType %d", r.index(), component)
	}
	data, err := f.view(from.BufferView)
	if err != nil || into.len() == 0 {
		return err
	}
	stride := cmp.Or(int(f.doc.BufferViews[from.BufferView.index()].ByteStride), size*into.width)
	if stride < size*into.width {
		return corrupt("accessors[%d] has elements of %d bytes, and its buffer view a byteStride of only %d", r.index(), size*into.width, stride)
	}
	if end := int64(from.ByteOffset) + int64(stride)*int64(into.len()-1) + int64(size*into.width); end > int64(len(data)) {
		return corrupt("accessors[%d] ends at byte %d, and its buffer view has only %d", r.index(), end, len(data))
	}
	for i := range into.len() {
		element, bytes := into.at(i), data[int(from.ByteOffset)+i*stride:]
		for k := range element {
			v := number(bytes[k*size:], component)
			if v-v != 0 {
				f.skip("numbers that are not finite")
				v = 0
			}
			element[k] = v
		}
	}
	return nil
}

func number(b []byte, component whole) float32 {
	switch component {
	case signedByte:
		return float32(int8(b[0]))
	case unsignedByte:
		return float32(b[0])
	case signedShort:
		return float32(int16(binary.LittleEndian.Uint16(b)))
	case unsignedShort:
		return float32(binary.LittleEndian.Uint16(b))
	case unsignedInt:
		return float32(binary.LittleEndian.Uint32(b))
	}
	return math.Float32frombits(binary.LittleEndian.Uint32(b))
}
