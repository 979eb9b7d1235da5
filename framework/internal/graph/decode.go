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
	d := &decoder{rest: data}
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

// FromTables returns the graph of two roots that hold only plain data, as those of format 1 do.
func FromTables(roots [2]*heap.Table) (*Graph, error) {
	g, nodes := &Graph{}, map[*heap.Table]*node{}
	var tables []*heap.Table
	convert := func(v heap.Value, cosmetic bool) heap.Value {
		t := v.Table()
		if t == nil {
			return v
		}
		if nodes[t] == nil {
			nodes[t] = &node{kind: heap.KindTable, cosmetic: cosmetic, flags: flagItems, id: uint64(2*len(tables) + 1)}
			g.nodes, tables = append(g.nodes, nodes[t]), append(tables, t)
		}
		return nodes[t].ref()
	}
	convert(roots[0].Value(), false)
	convert(roots[1].Value(), true)
	for i := 0; i < len(tables); i++ {
		n, t := g.nodes[i], tables[i]
		n.list = make([]heap.Value, t.Prefix())
		for index := range n.list {
			n.list[index] = convert(t.Item(index+1), n.cosmetic)
		}
		for key, v := range unlisted(t) {
			n.entries = append(n.entries, entry{key: key, value: convert(v, n.cosmetic)})
		}
	}
	for _, root := range g.nodes[:2] {
		for _, e := range root.entries {
			if named := nodeOf(e.value); named != nil {
				named.id = 0 // It keeps the one that it has from its name.
			}
		}
	}
	return g, g.validate()
}

type decoder struct {
	rest   []byte
	failed bool
	nodes  []*node
	// read is the number of the node that is being read.
	read  int
	texts []string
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
	v := d.scalar(d.byte())
	d.require(v.Is(heap.KindString))
	return v.Text()
}

func (d *decoder) value() heap.Value {
	switch tag := d.byte(); tag {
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
		parent := d.value()
		n.parent, n.step = nodeOf(parent), heap.Step{Kind: heap.StepKind(d.byte()), Key: d.value()}
		// Those that have been read have a kind, so no way can lead to itself.
		d.require(parent.IsNil() || n.parent != nil && n.parent.kind != 0 && n.parent.loaded)
		d.require(n.step.Kind < heap.StepKinds && !n.cosmetic)
	} else {
		n.id = d.word()
		d.require(n.id != 0)
	}
	d.require(first < flagLoaded<<1)
	switch n.kind = heap.Kind(first & kindMask); n.kind {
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
		n.name, n.hint = d.text(), d.text()
		d.entries(n)
	default:
		d.require(false)
	}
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
	for key := d.value(); !key.IsNil(); key = d.value() {
		d.require(!key.IsNumber() || !math.IsNaN(key.Float()))
		n.entries = append(n.entries, entry{key, d.value(), n.loaded && d.bool()})
	}
}

// validate checks what one node says of another.
func (g *Graph) validate() error {
	for _, n := range g.nodes {
		fits := func(v heap.Value, cells bool) bool {
			to := nodeOf(v)
			return to == nil || to != g.nodes[0] && to != g.nodes[1] && (n.cosmetic || !to.cosmetic) &&
				(to.kind == heap.KindTable || v.Is(heap.KindTable) && (to.kind == heap.KindFunction || cells))
		}
		ok := n.meta.IsNil() || n.meta.Is(heap.KindTable) && nodeOf(n.meta).kind == heap.KindTable && fits(n.meta, false)
		for _, v := range n.list {
			ok = ok && fits(v, false)
		}
		for _, e := range n.entries {
			ok = ok && fits(e.key, false) && fits(e.value, n.kind == heap.KindFunction)
		}
		if !ok {
			return errMalformed
		}
	}
	for i, root := range g.nodes[:2] {
		ok, seen := root.kind == heap.KindTable && !root.loaded && side(root.cosmetic) == i && len(root.list) == 0, map[*node]bool{nil: true}
		for _, e := range root.entries {
			named := nodeOf(e.value)
			ok = ok && e.key.Is(heap.KindString) && e.value.Is(heap.KindTable) && !seen[named] &&
				named.kind == heap.KindTable && !named.loaded && named.cosmetic == root.cosmetic && named.flags&flagFrozen == 0
			seen[named] = true
		}
		if !ok {
			return errors.New("its state is not a list of named tables")
		}
	}
	return nil
}
