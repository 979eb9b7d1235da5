package graph

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// The byte that starts a value. The first five are those of format 1.
const (
	tagNil byte = iota
	tagNumber
	tagString
	tagBool
	tagHandle
	tagRef
	tagView
	tagEntity
	tagObject
	// tagAgain is a string that has been seen before.
	tagAgain
)

// The byte that starts an object has a heap.Kind in its low bits, and these above.
const (
	kindMask     = 15
	flagCosmetic = 1 << 4
	flagLoaded   = 1 << 5
	// flagOther is for a table that loading made, and to which there is a second way.
	flagOther = 1 << 6
)

// The flags of a table. The low bits have its heap.Style.
const (
	styleMask  = 3
	flagFrozen = 1 << 2
	// A table that loading made has its metatable or its items only if they have been written.
	flagMeta  = 1 << 3
	flagItems = 1 << 4
)

// A table hashes each key that it is given, and a language each name. So that this takes time in proportion
// to the file, a string of longText bytes or more is written anew once it has been repeated as one mostKeys times.
const longText, mostKeys = 256, 1024

// A node is a saved table, cell or function. Its values refer to nodes and to objects.
type node struct {
	kind     heap.Kind
	cosmetic bool
	id       uint64
	// loaded is set if loading made it, and it was found by a step from parent, or else is the root.
	loaded bool
	parent *node
	step   heap.Step
	// otherStep, from otherParent, is tried if that leads nowhere.
	otherParent *node
	otherStep   heap.Step

	flags byte
	meta  heap.Value
	// list has the one value of a cell, unless loading made that and it has not been written.
	list []heap.Value
	// entries has the variables of a function.
	entries []entry
	name    string
	hint    heap.Hint

	// live is what it has become on each side.
	live [2]heap.Value
	// ofScript is set if that is a table in the language's state.
	ofScript bool
	// reported is set once its loss has been.
	reported bool
}

type entry struct {
	key, value heap.Value
	// moved is for a table that loading made, as heap.Table.Moved.
	moved bool
}

// An object is a saved entity that has a class, or another object of the language's.
type object struct {
	kind   heap.Kind
	handle storage.Handle
	class  string
}

func (n *node) ref() heap.Value  { return heap.Ref(heap.KindTable, unsafe.Pointer(n), 0) }
func (n *node) view() heap.Value { return heap.Ref(heap.KindView, unsafe.Pointer(n), 0) }

func nodeOf(v heap.Value) *node {
	if v.Is(heap.KindTable) || v.Is(heap.KindView) {
		return (*node)(v.Pointer())
	}
	return nil
}

func objectOf(v heap.Value) *object {
	if v.Is(heap.KindObject) {
		return (*object)(v.Pointer())
	}
	return nil
}

// handleOf returns that of a saved entity, or 0.
func handleOf(v heap.Value) storage.Handle {
	if o := objectOf(v); o != nil && o.kind == heap.KindEntity {
		return o.handle
	}
	if v.IsHandle() {
		return storage.Handle(v.Payload())
	}
	return 0
}

// isRoot reports whether it is the one that scripts were loaded under, which none of them can have.
func (n *node) isRoot() bool { return n.loaded && n.parent == nil }

// patched reports whether anything has been written of a table or a cell that loading made.
func (n *node) patched() bool { return n.kind != heap.KindFunction && (!n.empty() || n.flags != 0) }

func (n *node) empty() bool { return len(n.list)+len(n.entries) == 0 }

func side(cosmetic bool) int {
	if cosmetic {
		return 1
	}
	return 0
}
