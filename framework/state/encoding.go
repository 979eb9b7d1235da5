package state

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// AppendCanonical appends an encoding of everything that the table reaches. Two
// tables have the same one exactly when they have the same content and sharing.
//
// Tables are numbered breadth first from 0. Each is its count of keys, then every
// key and value in order: a kind byte and a number's bits, a string's length and
// bytes, or an integer for the other kinds. Saves hold this encoding, so neither it
// nor the numbers of the kinds may change.
func (t *Table) AppendCanonical(buf []byte) []byte {
	e := encoder{buf: buf}
	e.encode(t)
	return e.buf
}

// WriteCanonical writes what AppendCanonical would append, a few kilobytes at a time.
// Besides those it needs memory only to number the tables. It returns w's first error,
// and writes nothing after that.
func (t *Table) WriteCanonical(w io.Writer) error {
	e := encoder{out: w}
	e.encode(t)
	e.flush()
	return e.err
}

// pieceSize is how many bytes an encoder gathers before it writes them.
const pieceSize = 4096

// An encoder gathers the canonical encoding in buf. If it has a writer, it empties buf
// into that whenever there is a piece.
type encoder struct {
	buf []byte
	out io.Writer
	err error

	// queue holds the tables met so far, and numbers their places in it.
	queue   []*Table
	numbers map[*Table]int
}

func (e *encoder) encode(root *Table) {
	e.queue, e.numbers = []*Table{root}, map[*Table]int{root: 0}
	for i := 0; i < len(e.queue); i++ {
		e.buf = binary.AppendUvarint(e.buf, uint64(e.queue[i].Size()))
		for key, value := range e.queue[i].All() {
			e.value(key)
			e.value(value)
		}
		e.flushIfFull()
	}
}

func (e *encoder) value(v Value) {
	kind := v.Kind()
	e.buf = append(e.buf, byte(kind))
	switch kind {
	case KindNumber:
		bits := math.Float64bits(v.number)
		if math.IsNaN(v.number) {
			bits = heap.CanonicalNaN
		}
		e.buf = binary.LittleEndian.AppendUint64(e.buf, bits)
	case KindString:
		e.text(v.text)
	case KindTable:
		number, seen := e.numbers[v.table]
		if !seen {
			number = len(e.queue)
			e.numbers[v.table], e.queue = number, append(e.queue, v.table)
		}
		e.buf = binary.AppendUvarint(e.buf, uint64(number))
	default:
		e.buf = binary.AppendUvarint(e.buf, uint64(v.number))
	}
	e.flushIfFull()
}

func (e *encoder) text(s string) {
	e.buf = binary.AppendUvarint(e.buf, uint64(len(s)))
	for ; len(s) > pieceSize && e.err == nil; s = s[pieceSize:] {
		e.buf = append(e.buf, s[:pieceSize]...)
		e.flushIfFull()
	}
	if e.err == nil {
		e.buf = append(e.buf, s...)
	}
}

func (e *encoder) flushIfFull() {
	if len(e.buf) >= pieceSize && e.out != nil {
		e.flush()
	}
}

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.out.Write(e.buf)
	}
	e.buf = e.buf[:0]
}
