package scripting

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

var copied = heap.Frozen("the table was copied into state; write through the copy, as in `local t = tnx.state.t`")

// An importer turns Lua values into state for api 1, and into arguments for plugins. It copies plain tables, with their
// sharing and their cycles, and keeps a table of the same journal as a reference.
type importer struct {
	rt      *runtime
	journal *heap.Journal
	// lenient leaves the originals writable, for a copy that only Go will see.
	lenient bool

	// The copies are few, and then more. index finds those of more.
	few   [4]tableCopy
	more  []tableCopy
	count int
	index map[tableKey]int
}

type tableCopy struct {
	original lua51.Value
	twin     *heap.Table
}

// A tableKey is the identity of a value that scripts take for a table.
type tableKey struct {
	kind    heap.Kind
	pointer unsafe.Pointer
	payload uint64
}

func keyOf(t lua51.Value) tableKey { return tableKey{t.Kind(), t.Pointer(), t.Payload()} }

func (im *importer) at(i int) tableCopy {
	if i < len(im.few) {
		return im.few[i]
	}
	return im.more[i-len(im.few)]
}

func (im *importer) key(v lua51.Value) heap.Value {
	if v.Kind() > heap.KindEntity {
		im.rt.vm.Raise(fmt.Sprintf("cannot use %s as a key in state", typeName(v)), "a key can be a number, a string, a boolean or an entity")
	}
	return im.value(v)
}

func (im *importer) value(v lua51.Value) heap.Value {
	rt := im.rt
	switch kind := v.Kind(); {
	case kind == heap.KindString:
		rt.vm.Charge(len(v.Text()) / limit.BytesPerStoredInstruction)
	case kind == heap.KindEntity:
		if lua51.HandleOf(v).Cosmetic() && rt.isSimulation(im.journal) {
			if e, _ := entityOf(v); e.exists {
				e.refuseCosmetic("state")
			}
		}
		if !rt.vm.Persistent() || im.lenient { // Or else api 2 may ask for its type when it has gone.
			return heap.Handle(lua51.HandleOf(v))
		}
	case kind < heap.KindEntity:
	case lua51.IsTable(v):
		return im.table(v).Value()
	case im.lenient:
		rt.vm.Raise(fmt.Sprintf("cannot pass %s to this function", typeName(v)), "it takes numbers, strings, booleans, entities and tables of those")
	default:
		rt.vm.Raise(fmt.Sprintf("cannot store %s in state", typeName(v)),
			"state holds numbers, strings, booleans, entities and tables of those, so that it can be rolled back and saved"+lua51.OrAPI2)
	}
	return v
}

func (im *importer) table(t lua51.Value) *heap.Table {
	rt := im.rt
	table := t.Object().Table()
	if table == nil || table.Journal() != nil && table.Style() != heap.Ordinary {
		v := (*states)(rt).view(t)
		if rt.journalOf(v) == im.journal && !v.readOnly {
			return rt.made(v)
		}
		if v.main != nil {
			t = v.table.Value()
		}
	}
	if table != nil && table.Meta != nil && (!im.lenient || !rt.vm.Ordinary()) {
		rt.vm.Raise("cannot store a table that has a metatable in state", "state holds plain data; keep behaviour in functions that take the table"+lua51.OrAPI2)
	}
	for _, c := range im.few[:min(im.count, len(im.few))] {
		if c.original.Identical(t) {
			return c.twin
		}
	}
	if i, ok := im.index[keyOf(t)]; ok {
		return im.at(i).twin
	}
	return im.start(t)
}

// clonable returns the table that t is, if its memory can be copied as it stands.
func clonable(t lua51.Value) *heap.Table {
	if plain := lua51.Plain(t); plain != nil && !plain.Hashed() {
		return plain
	}
	return nil
}

// start makes a copy, for finish to complete.
func (im *importer) start(t lua51.Value) *heap.Table {
	c, style := tableCopy{original: t}, heap.Unordered
	if im.rt.vm.Persistent() && !im.lenient {
		style = heap.Ordered
	}
	if plain := clonable(t); plain != nil {
		im.rt.vm.Charge(limit.ObjectCost + plain.Size())
		c.twin = im.journal.Keep(plain.Clone(style))
	} else {
		im.rt.vm.Charge(limit.ObjectCost)
		c.twin = im.journal.Keep(im.rt.vm.Names.Shape(style).NewTable(0))
	}
	if im.count < len(im.few) {
		im.few[im.count] = c
	} else {
		if im.index == nil {
			im.index = map[tableKey]int{}
		}
		im.index[keyOf(t)], im.more = im.count, append(im.more, c)
	}
	im.count++
	return c.twin
}

// finish fills the copies. It freezes the originals last, so that a failure leaves them writable.
func (im *importer) finish() {
	for i := 0; i < im.count; i++ { // Filling one may add more.
		c := im.at(i)
		if clonable(c.original) != nil {
			c.twin.Convert(im.value)
			continue
		}
		for key, v := range im.rt.vm.Entries(c.original) {
			im.rt.vm.Charge(limit.NewKeyCost)
			c.twin.Set(im.key(key), im.value(v))
		}
	}
	for i := range im.count {
		if original := lua51.Plain(im.at(i).original); original != nil && !im.lenient && !original.Ordered() {
			original.Freeze(copied)
		}
	}
}
