package graph

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"math"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// Encode writes all that the roots reach, which are the simulation's and the cosmetic one. Equal states
// give equal bytes. It returns w's first error.
func Encode(w io.Writer, roots [2]*heap.Table) error {
	e := newEncoder(w, roots[0].Journal())
	for _, root := range roots {
		e.number(root.Value())
	}
	return e.finish(roots[:]...)
}

// Summarise is Encode for a checksum of the simulation. It leaves out all that depends on how the state
// came about: ids, hints, empty named tables, and whatever has been written and is as loading left it.
func Summarise(w io.Writer, root *heap.Table) error {
	e := newEncoder(w, root.Journal())
	e.summary = true
	for name, table := range root.Sorted {
		if t := table.Table(); t.Size() > 0 || t.Meta != nil {
			e.value(name)
			e.value(table)
		}
	}
	return e.finish(root)
}

type encoder struct {
	out        *bufio.Writer
	simulation *heap.Journal
	language   heap.Language
	summary    bool
	// queue holds the objects that have been mentioned, and numbers their places in it.
	queue   []heap.Value
	numbers map[unsafe.Pointer]int
	// Strings are numbered too. A long one is found by where it is, without reading it again.
	texts map[string]int
	long  map[textPlace]int
}

type textPlace struct {
	start  *byte
	length int
}

const longText = 256

func newEncoder(w io.Writer, simulation *heap.Journal) *encoder {
	return &encoder{
		out: bufio.NewWriter(w), simulation: simulation, language: simulation.Language(),
		numbers: map[unsafe.Pointer]int{}, texts: map[string]int{}, long: map[textPlace]int{},
	}
}

func (e *encoder) finish(roots ...*heap.Table) error {
	if loaded := e.simulation.Loaded(); loaded != nil {
		walker := heap.Walker{Enter: func(object heap.Value) bool {
			if o := object.Origin(); o != nil && o.Touched() && e.patched(object) {
				e.number(object)
			}
			return true
		}}
		for _, root := range append([]*heap.Table{loaded}, roots...) {
			walker.Walk(root.Value())
		}
	}
	for i := 0; i < len(e.queue); i++ {
		e.object(e.queue[i])
	}
	return e.out.Flush()
}

// number gives an object that loading made a higher one than all that is on the way to it.
func (e *encoder) number(object heap.Value) int {
	n, known := e.numbers[object.Pointer()]
	if known {
		return n
	}
	if o := object.Origin(); o != nil {
		for _, earlier := range [...]heap.Value{o.Parent, o.Step.Key.Object()} {
			if earlier.Origin() != nil {
				e.number(earlier)
			}
		}
	}
	e.numbers[object.Pointer()], e.queue = len(e.queue), append(e.queue, object)
	return len(e.queue) - 1
}

// A bufio.Writer keeps its first error for Flush.
func (e *encoder) byte(b byte) { _ = e.out.WriteByte(b) }
func (e *encoder) int(n int)   { e.uint(uint64(n)) }
func (e *encoder) uint(n uint64) {
	_, _ = e.out.Write(binary.AppendUvarint(e.out.AvailableBuffer(), n))
}
func (e *encoder) word(n uint64) {
	_, _ = e.out.Write(binary.LittleEndian.AppendUint64(e.out.AvailableBuffer(), n))
}

func (e *encoder) bool(b bool) { e.int(side(b)) }

func (e *encoder) text(s string) {
	place := textPlace{unsafe.StringData(s), len(s)}
	n, seen := e.long[place]
	if !seen {
		if n, seen = e.texts[s]; !seen {
			n = len(e.texts)
			e.texts[s] = n
		}
		if len(s) >= longText {
			e.long[place] = n
		}
	}
	if seen {
		e.byte(tagAgain)
		e.int(n)
		return
	}
	e.byte(tagString)
	e.int(len(s))
	_, _ = e.out.WriteString(s)
}

func (e *encoder) value(v heap.Value) {
	switch kind := v.Kind(); {
	case kind == heap.KindNil:
		e.byte(tagNil)
	case kind == heap.KindNumber && math.IsNaN(v.Float()):
		e.byte(tagNumber)
		e.word(heap.CanonicalNaN)
	case kind == heap.KindNumber:
		e.byte(tagNumber)
		e.word(math.Float64bits(v.Float()))
	case kind == heap.KindString:
		e.text(v.Text())
	case kind == heap.KindBool:
		e.byte(tagBool)
		e.bool(v.Truth())
	case kind == heap.KindEntity && (v.IsHandle() || e.summary):
		e.byte(tagHandle)
		e.uint(v.Payload())
	case kind == heap.KindEntity || kind == heap.KindObject:
		e.byte(tagEntity + byte(side(kind == heap.KindObject)))
		e.uint(v.Payload())
		e.text(e.language.Symbol(v).Name)
	default:
		e.byte(tagRef + byte(side(kind == heap.KindView)))
		e.int(e.number(v.Object()))
	}
}

func (e *encoder) object(object heap.Value) {
	first, origin := byte(object.Kind()), object.Origin()
	id, keeper := object.Identity()
	if keeper != e.simulation {
		first |= flagCosmetic
	}
	if origin != nil {
		e.byte(first | flagLoaded)
		e.value(origin.Parent)
		e.byte(byte(origin.Step.Kind))
		e.value(origin.Step.Key)
	} else {
		e.byte(first)
		if !e.summary {
			e.word(id)
		}
	}
	switch t, cell := object.Table(), object.Cell(); {
	case t != nil && origin != nil:
		e.patch(t)
	case t != nil:
		e.table(t)
	case cell != nil && origin != nil && !e.patched(object):
		e.int(0)
	case cell != nil:
		e.int(1)
		e.value(cell.Value)
	default:
		e.function(object)
	}
}

func (e *encoder) table(t *heap.Table) {
	flags, length, entries := byte(t.Style())|flagMeta|flagItems, t.Len(), iter.Seq2[heap.Value, heap.Value](t.Entries)
	if t.Journal() == nil {
		flags |= flagFrozen
	} else if !t.Ordered() { // Where its list ends is no part of its state.
		length, entries = t.Prefix(), unlisted(t)
	}
	e.byte(flags)
	e.value(t.MetaValue())
	e.list(t, length)
	for key, v := range entries {
		e.value(key)
		e.value(v)
	}
	e.byte(tagNil)
}

// unlisted yields in sorted order all but the keys from 1 to the table's Prefix.
func unlisted(t *heap.Table) iter.Seq2[heap.Value, heap.Value] {
	return func(yield func(key, v heap.Value) bool) {
		last := float64(t.Prefix())
		for key, v := range t.Sorted {
			f := key.Float()
			if listed := key.IsNumber() && f >= 1 && f <= last && f == math.Floor(f); !listed && !yield(key, v) {
				return
			}
		}
	}
}

func (e *encoder) list(t *heap.Table, length int) {
	e.int(length)
	for index := range length {
		e.value(t.Item(index + 1))
	}
}

func (e *encoder) function(fn heap.Value) {
	symbol := e.language.Symbol(fn)
	e.text(symbol.Name)
	if !e.summary {
		e.text(e.language.Hint(fn))
	}
	for i, c := range fn.Function().Cells {
		if capture := &symbol.Captures[i]; !capture.Bound && fn.Origin() == nil {
			e.text(capture.Name)
			e.value(c.Captured())
		}
	}
	e.byte(tagNil)
}
