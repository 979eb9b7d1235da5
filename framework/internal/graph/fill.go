package graph

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// finish fills every object that has been paired, and all that those reach.
func (r *restoration) finish() {
	for ; len(r.queue) > 0; r.queue = r.queue[1:] {
		f := r.queue[0]
		switch live := f.live[side(f.context.cosmetic)]; f.kind {
		case heap.KindTable:
			r.fill(f, live.Table())
		case heap.KindCell:
			live.Cell().Set(r.value(f.list[0], f.context, nil))
		default:
			r.capture(f, live)
		}
	}
}

func (r *restoration) capture(f filling, fn heap.Value) {
	cells := fn.Function().Cells
	for i, capture := range r.language.Symbol(fn).Captures {
		if capture.Bound {
			continue
		}
		saved, _ := f.variable(capture.Name)
		switch v := r.value(saved, f.context, nil); {
		case v.Cell() != nil && capture.Assigned:
			cells[i] = v.Cell()
		case v.Cell() != nil && len(nodeOf(saved).list) == 1: // An edit has removed the last assignment to it.
			*cells[i] = heap.Copy(r.value(nodeOf(saved).list[0], f.context, nil))
		case v.Cell() != nil:
			*cells[i] = heap.Copy(v.Cell().Value)
		case capture.Assigned:
			cells[i].Value = v
			r.journal(f.context).Restore(cells[i].Ref(), f.id+uint64(2*i+2)|1, "")
		default:
			*cells[i] = heap.Copy(v)
		}
	}
}

func (r *restoration) fill(f filling, t *heap.Table) {
	inner := func(key, saved heap.Value) heap.Value { return r.value(saved, f.context, t.Get(key).Table()) }
	list, entries := f.list, make([]entry, 0, len(f.entries))
	if len(r.Renamed) > 0 { // It may be filled again, on the other side.
		list = slices.Clone(list)
	}
	for i, saved := range list {
		if !saved.IsNumber() {
			list[i] = inner(heap.Number(float64(i+1)), saved)
		}
	}
	for _, e := range f.entries {
		e.key = r.value(e.key, f.context, nil)
		if e.key.Kind() > heap.KindEntity && !t.Ordered() && t.Journal() != nil {
			e.key = r.unscripted()
		}
		if !e.key.IsNil() {
			e.value = inner(e.key, e.value)
			entries = append(entries, e)
		}
	}
	if f.flags&flagItems != 0 {
		t.Touch(heap.Items)
		dropUnsaved(t, entries, f.loaded)
		t.LoadList(list)
	}
	for _, e := range entries {
		t.Load(e.key, e.value, e.moved || !f.loaded)
	}
	switch {
	case f.flags&flagMeta != 0 && f.scripted:
		t.Touch(heap.Metatable)
		t.SetMeta(r.value(f.meta, f.context, nil).Table())
	case !f.meta.IsNil():
		r.unscripted()
	}
}

// dropUnsaved removes the keys after a table's list that are not among some entries. It can spare the strings.
func dropUnsaved(t *heap.Table, entries []entry, spareStrings bool) {
	if t.Size() == t.Len() && t.Solid() {
		return
	}
	saved := new(heap.Journal).NewTable(0)
	saved.Restyle(heap.Ordered)
	for _, e := range entries {
		saved.Set(e.key, heap.Bool(true))
	}
	var unsaved []heap.Value
	for key := range t.Entries {
		if saved.Get(key).IsNil() && (!spareStrings || !key.Is(heap.KindString)) {
			unsaved = append(unsaved, key)
		}
	}
	for _, key := range unsaved {
		t.Set(key, heap.Value{})
	}
}
