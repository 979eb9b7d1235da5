package lua51

import (
	"iter"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// A rawTable is a plain table or state, without metamethods.
type rawTable struct {
	vm    *VM
	value Value
	plain *heap.Table // nil for state
	// direct is plain, or else state that the running file reads as it is.
	direct *heap.Table
}

func (vm *VM) raw(v Value) rawTable {
	switch t := v.Table(); {
	case t == nil:
	case t.Journal() == nil:
		return rawTable{vm, v, t, t}
	case t.Ordered() && vm.Ordinary():
		return rawTable{vm, v, nil, t}
	}
	return rawTable{vm: vm, value: v}
}

func (t rawTable) get(key Value) Value {
	if t.direct != nil {
		if v := t.direct.Get(key); !v.IsHandle() {
			return v
		}
	}
	return t.vm.options.State.Index(t.value, key)
}

func (t rawTable) item(index int) Value {
	if t.direct != nil {
		if v := t.direct.Item(index); !v.IsHandle() {
			return v
		}
	}
	return t.vm.options.State.Index(t.value, Integer(index))
}

// set stores in a table that came from Args.writable.
func (t rawTable) set(key, v Value) {
	if t.plain != nil {
		t.vm.RawSet(t.plain, key, v)
	} else {
		t.vm.setOther(t.value, key, v)
	}
}

func (t rawTable) setItem(index int, v Value) { t.set(Integer(index), v) }

// shift moves the items from first to last by one place, up or down.
func (t rawTable) shift(first, last, by int) {
	if first > last {
		return
	}
	if p := t.plain; p != nil && p.Solid() && min(first, first+by) >= 1 && last <= p.Len() {
		if last+by > p.Len() {
			p.SetItem(last+by, p.Item(last))
			last--
		}
		if items := p.Items(); len(items) > 0 {
			copy(items[first+by-1:], items[first-1:last])
		} else {
			copy(p.Packed()[first+by-1:], p.Packed()[first-1:last])
		}
		return
	}
	from := first
	if by > 0 {
		from = last
	}
	for ; from >= first && from <= last; from -= by {
		switch {
		case t.plain != nil:
			t.setItem(from+by, t.item(from))
		case t.direct != nil && t.direct.Journal() == t.vm.Writable:
			t.direct.SetItem(from+by, t.direct.Item(from))
		default:
			t.vm.options.State.Move(t.value, from, from+by)
		}
	}
}

func (t rawTable) length() int {
	if t.direct != nil {
		return t.direct.Len()
	}
	return t.vm.options.State.Len(t.value)
}

func (t rawTable) next(key Value) (k, v Value) {
	if t.direct != nil {
		k, v = t.direct.Next(key)
		if !k.IsHandle() && !v.IsHandle() {
			return k, v
		}
	}
	return t.vm.options.State.Next(t.value, key)
}

// Next does what next does, for a value of which IsTable holds.
func (vm *VM) Next(t, key Value) (k, v Value) { return vm.raw(t).next(key) }

// Entries yields the keys and values of such a value, in the order of next. It must not change meanwhile.
func (vm *VM) Entries(t Value) iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		if plain := Plain(t); plain != nil && plain.Len() == 0 && !plain.Hashed() {
			keys := plain.Shape().Keys()
			for i, v := range plain.Slots() {
				if !v.IsNil() && !yield(keys[i], v) {
					return
				}
			}
			return
		}
		for key, v := vm.Next(t, Nil); !key.IsNil() && yield(key, v); {
			key, v = vm.Next(t, key)
		}
	}
}
