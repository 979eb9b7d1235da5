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
// came about: ids, hints, second ways, empty named tables, and whatever has been written and is as loading left it.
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
	texts     map[string]*text
	long      map[textPlace]*text
	textCount int
	// failed is set once out has refused a string. No more are read, since they may be long.
	failed bool
}

// A text is a string that has been written, and counts its repetitions as a key.
type text struct{ number, keys int }

type textPlace struct {
	start  *byte
	length int
}

func newEncoder(w io.Writer, simulation *heap.Journal) *encoder {
	return &encoder{
		out: bufio.NewWriter(w), simulation: simulation, language: simulation.Language(),
		numbers: map[unsafe.Pointer]int{}, texts: map[string]*text{}, long: map[textPlace]*text{},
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
	unnumbered := func(v heap.Value) bool {
		_, known := e.numbers[v.Pointer()]
		return !known
	}
	// The way may be as long as a linked list, so this does not recurse.
	for waiting := []heap.Value{object}; unnumbered(object); {
		next := waiting[len(waiting)-1]
		switch o := next.Origin(); {
		case o != nil && o.Parent.Origin() != nil && unnumbered(o.Parent):
			waiting = append(waiting, o.Parent)
		case o != nil && o.Step.Key.Object().Origin() != nil && unnumbered(o.Step.Key):
			waiting = append(waiting, o.Step.Key.Object())
		default:
			e.numbers[next.Pointer()], e.queue, waiting = len(e.queue), append(e.queue, next), waiting[:len(waiting)-1]
		}
	}
	return e.numbers[object.Pointer()]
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

func (e *encoder) text(s string, isKey bool) {
	if e.failed {
		return
	}
	place, long := textPlace{unsafe.StringData(s), len(s)}, len(s) >= longText
	t := e.long[place]
	if t == nil {
		t = e.texts[s]
	}
	if t != nil && long && isKey {
		t.keys++
	}
	if t != nil && t.keys <= mostKeys {
		e.byte(tagAgain)
		e.int(t.number)
	} else {
		if t == nil {
			t = new(text)
			e.texts[s] = t
		}
		*t = text{number: e.textCount}
		e.textCount++
		e.byte(tagString)
		e.int(len(s))
		_, err := e.out.WriteString(s)
		e.failed = err != nil
	}
	if long {
		e.long[place] = t
	}
}

func (e *encoder) key(v heap.Value) {
	if v.Is(heap.KindString) {
		e.text(v.Text(), true)
	} else {
		e.value(v)
	}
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
		e.text(v.Text(), false)
	case kind == heap.KindBool:
		e.byte(tagBool)
		e.bool(v.Truth())
	case kind == heap.KindEntity && (v.IsHandle() || e.summary):
		e.byte(tagHandle)
		e.uint(v.Payload())
	case kind == heap.KindEntity || kind == heap.KindObject:
		e.byte(tagEntity + byte(side(kind == heap.KindObject)))
		e.uint(v.Payload())
		e.text(e.language.Symbol(v).Name, true)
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
		if !origin.OtherParent.IsNil() && !e.summary {
			first |= flagOther
		}
		e.byte(first | flagLoaded)
		e.step(origin.Parent, origin.Step)
		if first&flagOther != 0 {
			e.step(origin.OtherParent, origin.OtherStep)
		}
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

func (e *encoder) step(parent heap.Value, step heap.Step) {
	e.value(parent)
	e.byte(byte(step.Kind))
	e.key(step.Key)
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
		e.key(key)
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
	e.text(symbol.Name, true)
	if !e.summary {
		hint := e.language.Hint(fn)
		e.value(hint.Outline)
		e.uint(hint.Place)
		e.bool(hint.Several)
	}
	for i, c := range fn.Function().Cells {
		if capture := &symbol.Captures[i]; !capture.Bound && fn.Origin() == nil {
			e.text(capture.Name, true)
			e.value(c.Captured())
		}
	}
	e.byte(tagNil)
}
