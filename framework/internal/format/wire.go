package format

import (
	"encoding/binary"
	"errors"
	"slices"
)

// An encoder appends the primitives that sections are made of.
type encoder struct {
	buf []byte
	// tooLarge is set once a string has been left out, because no file could hold it.
	tooLarge bool
}

func (e *encoder) uint64(v uint64)  { e.buf = le.AppendUint64(e.buf, v) }
func (e *encoder) uvarint(v uint64) { e.buf = binary.AppendUvarint(e.buf, v) }
func (e *encoder) varint(v int64)   { e.buf = binary.AppendVarint(e.buf, v) }
func (e *encoder) int(v int)        { e.uvarint(uint64(v)) }

func (e *encoder) bytes(v []byte)  { appendCounted(e, v) }
func (e *encoder) string(v string) { appendCounted(e, v) }

func appendCounted[T string | []byte](e *encoder, v T) {
	e.tooLarge = e.tooLarge || len(e.buf)+len(v) > maxSize
	if !e.tooLarge {
		e.int(len(v))
		e.buf = append(slices.Grow(e.buf, len(v)+spare), v...)
	}
}

// spare is room for the short sections that follow a long one, so that they do not move it.
const spare = 4 << 10

func encodeList[T any](e *encoder, list []T, item func(T)) {
	e.int(len(list))
	for _, v := range list {
		item(v)
	}
}

// A decoder keeps its first error and reads zeros after it, so that a section need
// be checked only once, at its end.
type decoder struct {
	rest []byte
	// err completes a sentence whose subject is the section.
	err error
}

func (d *decoder) require(ok bool, fault string) bool {
	if !ok && d.err == nil {
		d.rest, d.err = nil, errors.New(fault)
	}
	return d.err == nil
}

// take returns part of the file, not a copy.
func (d *decoder) take(n uint64) (taken []byte) {
	if d.require(n <= uint64(len(d.rest)), "ends early") {
		taken, d.rest = d.rest[:n:n], d.rest[n:]
	}
	return taken
}

func (d *decoder) uint32() uint32 {
	if b := d.take(4); b != nil {
		return le.Uint32(b)
	}
	return 0
}

func (d *decoder) uint64() uint64 { return uint64(d.uint32()) | uint64(d.uint32())<<32 }

func (d *decoder) uvarint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if d.require(n > 0, "has a malformed number") {
		d.rest = d.rest[n:]
	}
	return v
}

func (d *decoder) varint() int64 {
	v := d.uvarint()
	return int64(v>>1) ^ -int64(v&1)
}

func (d *decoder) upTo(limit int) int {
	if v := d.uvarint(); d.require(v <= uint64(limit), "has a number that is out of range") {
		return int(v)
	}
	return 0
}

func (d *decoder) bytes() []byte  { return d.take(d.uvarint()) }
func (d *decoder) string() string { return string(d.bytes()) }

// decodeList grows the list as items arrive, since the count may be a lie.
func decodeList[T any](d *decoder, item func() T) (list []T) {
	for n := d.upTo(len(d.rest)); n > 0 && d.err == nil; n-- {
		list = append(list, item())
	}
	return list
}
