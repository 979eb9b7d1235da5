package graph

import (
	"github.com/tnxrun/tnx/framework/state/heap"
)

// A patch is what has been written of an object that loading made.

// patched reports whether an object has one.
func (e *encoder) patched(object heap.Value) bool {
	t := object.Table()
	if t == nil {
		return object.Is(heap.KindCell) && e.written(object.Origin(), heap.Items, object.Cell().Value)
	}
	if e.patchFlags(t) != 0 || len(t.Removed()) > 0 {
		return true
	}
	for key, v := range t.Entries {
		if e.inPatch(t, 0, key, v) {
			return true
		}
	}
	return false
}

// written is given the value that an aspect has now.
func (e *encoder) written(o *heap.Origin, a heap.Aspect, now heap.Value) bool {
	loaded, written := o.Written(a)
	return written && (!e.summary || !heap.Same(loaded, now))
}

func (e *encoder) patchFlags(t *heap.Table) (flags byte) {
	if e.written(t.Origin(), heap.Metatable, t.MetaValue()) {
		flags |= flagMeta
	}
	if _, written := t.Origin().Written(heap.Items); written && (!e.summary || !t.ItemsAsLoaded()) {
		flags |= flagItems
	}
	return flags
}

func (e *encoder) inPatch(t *heap.Table, flags byte, key, v heap.Value) bool {
	if !key.Is(heap.KindString) {
		return flags&flagItems != 0
	}
	_, written := t.Origin().Written(heap.Key(key))
	return written && (t.Moved(key) || e.written(t.Origin(), heap.Key(key), v))
}

func (e *encoder) patch(t *heap.Table) {
	flags := e.patchFlags(t)
	e.byte(flags)
	if flags&flagMeta != 0 {
		e.value(t.MetaValue())
	}
	if flags&flagItems != 0 {
		e.list(t, t.Len())
	}
	put := func(key, v heap.Value, moved bool) {
		e.key(key)
		e.value(v)
		e.bool(moved)
	}
	if t.Origin().Touched() {
		for _, key := range t.Removed() {
			put(key, heap.Value{}, false)
		}
		for key, v := range t.Entries {
			if e.inPatch(t, flags, key, v) {
				put(key, v, t.Moved(key))
			}
		}
	}
	e.byte(tagNil)
}
