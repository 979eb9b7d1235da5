package graph

import (
	"encoding/binary"
	"errors"
	"math"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

var errMalformed = errors.New("its state is malformed")

// Decode reads what Encode wrote. The data may be damaged: the memory that it costs is in
// proportion to its length. Strings share none of it.
func Decode(data []byte) (*Graph, error) {
	d := &decoder{rest: data, keys: map[*byte]int{}}
	for i := 0; len(d.rest) > 0 && !d.failed; i++ {
		d.read = i
		d.object(d.node(uint64(i)))
	}
	if d.failed || len(d.nodes) != d.read+1 || len(d.nodes) < 2 {
		return nil, errMalformed
	}
	g := &Graph{d.nodes}
	return g, g.validate()
}

type decoder struct {
	rest   []byte
	failed bool
	nodes  []*node
	// read is the number of the node that is being read.
	read  int
	texts []string
	// keys counts the repetitions of each long string as a key.
	keys map[*byte]int
}

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.failed, d.rest = true, nil
	}
	return !d.failed
}

func (d *decoder) take(n uint64) (taken []byte) {
	if d.require(n <= uint64(len(d.rest))) {
		taken, d.rest = d.rest[:n], d.rest[n:]
	}
	return taken
}

func (d *decoder) byte() byte {
	if b := d.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (d *decoder) word() uint64 {
	if b := d.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (d *decoder) uint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if d.require(n > 0) {
		d.rest = d.rest[n:]
	}
	return v
}

func (d *decoder) bool() bool {
	v := d.uint()
	return d.require(v <= 1) && v == 1
}

// leastNode is the fewest bytes that an object takes.
const leastNode = 5

// node returns one that has been read, or for which the rest of the data has room.
func (d *decoder) node(number uint64) *node {
	if !d.require(number <= uint64(d.read+len(d.rest)/leastNode)) {
		return &node{}
	}
	for uint64(len(d.nodes)) <= number {
		d.nodes = append(d.nodes, &node{})
	}
	return d.nodes[number]
}

func (d *decoder) handle() storage.Handle {
	h := storage.Handle(d.uint())
	d.require(h == 0 || h.Valid())
	return h
}

func (d *decoder) text() string {
	v := d.counted(d.scalar)
	d.require(v.Is(heap.KindString))
	return v.Text()
}

func (d *decoder) key() heap.Value { return d.counted(d.tagged) }

// counted reads a key or a name, and holds it to mostKeys.
func (d *decoder) counted(read func(tag byte) heap.Value) heap.Value {
	tag := d.byte()
	v := read(tag)
	if s := v.Text(); tag == tagAgain && len(s) >= longText {
		d.keys[unsafe.StringData(s)]++
		d.require(d.keys[unsafe.StringData(s)] <= mostKeys)
	}
	return v
}

func (d *decoder) value() heap.Value { return d.tagged(d.byte()) }

func (d *decoder) tagged(tag byte) heap.Value {
	switch tag {
	case tagRef:
		return d.node(d.uint()).ref()
	case tagView:
		return d.node(d.uint()).view()
	case tagEntity:
		return heap.Ref(heap.KindObject, unsafe.Pointer(&object{heap.KindEntity, d.handle(), d.text()}), 0)
	case tagObject:
		return heap.Ref(heap.KindObject, unsafe.Pointer(&object{heap.KindObject, d.handle(), d.text()}), 0)
	default:
		return d.scalar(tag)
	}
}

func (d *decoder) scalar(tag byte) heap.Value {
	switch tag {
	case tagNil:
		return heap.Value{}
	case tagNumber:
		return heap.Number(math.Float64frombits(d.word()) + 0)
	case tagBool:
		return heap.Bool(d.bool())
	case tagHandle:
		return heap.Handle(d.handle())
	case tagString:
		d.texts = append(d.texts, string(d.take(d.uint())))
		return heap.String(d.texts[len(d.texts)-1])
	case tagAgain:
		if n := d.uint(); n < uint64(len(d.texts)) {
			return heap.String(d.texts[n])
		}
	}
	d.require(false)
	return heap.Value{}
}

func (d *decoder) object(n *node) {
	first := d.byte()
	n.cosmetic, n.loaded = first&flagCosmetic != 0, first&flagLoaded != 0
	if n.loaded {
		n.parent, n.step = d.step()
		// Those that have been read have a kind, so no way can lead to itself.
		d.require((n.parent == nil || n.parent.kind != 0 && n.parent.loaded) && !n.cosmetic)
		if first&flagOther != 0 {
			n.otherParent, n.otherStep = d.step()
		}
	} else {
		n.id = d.word()
		d.require(n.id != 0 && first&flagOther == 0)
	}
	d.require(first < flagOther<<1)
	n.kind = heap.Kind(first & kindMask)
	switch n.kind {
	case heap.KindTable:
		n.flags = d.byte()
		d.require(n.flags < flagItems<<1 && heap.Style(n.flags&styleMask) <= heap.Ordinary)
		if n.flags&flagMeta != 0 {
			n.meta = d.value()
		}
		if n.flags&flagItems != 0 {
			d.list(n)
		}
		d.entries(n)
	case heap.KindCell:
		d.list(n)
		d.require(len(n.list) == 1 || len(n.list) == 0 && n.loaded)
	case heap.KindFunction:
		n.name, n.hint = d.text(), heap.Hint{Outline: d.scalar(d.byte()), Place: d.uint(), Several: d.bool()}
		d.require(n.hint.Outline.IsNil() || n.hint.Outline.Kind() == heap.KindString)
		d.entries(n)
	default:
		d.require(false)
	}
}

func (d *decoder) step() (parent *node, step heap.Step) {
	from := d.value()
	step = heap.Step{Kind: heap.StepKind(d.byte()), Key: d.key()}
	d.require((from.IsNil() || from.Is(heap.KindTable)) && step.Kind < heap.StepKinds)
	return nodeOf(from), step
}

func (d *decoder) list(n *node) {
	length := d.uint()
	if !d.require(length <= uint64(len(d.rest)) && length < heap.MaxList) {
		return
	}
	n.list = make([]heap.Value, length)
	for i := range n.list {
		n.list[i] = d.value()
	}
}

func (d *decoder) entries(n *node) {
	for key := d.key(); !key.IsNil(); key = d.key() {
		d.require(!key.IsNumber() || !math.IsNaN(key.Float()))
		n.entries = append(n.entries, entry{key, d.value(), n.loaded && d.bool()})
	}
}
