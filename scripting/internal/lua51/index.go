package lua51

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Index returns object[key].
func (vm *VM) Index(object, key Value) Value { return vm.index(object, key, nil, 0) }

// Field is Index for a name.
func (vm *VM) Field(object Value, name *heap.Name) Value {
	return vm.index(object, name.Value, name, 0)
}

// index is given the key's name too, if that is at hand, and how many __index tables have led to the object.
func (vm *VM) index(object, key Value, name *heap.Name, link int) Value {
	for ; link < limit.MetaChain; link++ {
		t := object.Table()
		if t == nil {
			return vm.indexOther(object, key, link)
		}
		var v Value
		if name != nil {
			v = t.Field(name)
		} else {
			v = t.Get(key)
		}
		if vm.Resolves(t, v) {
			return vm.options.State.Index(object, key)
		}
		if !v.IsNil() || t.Meta == nil {
			return v
		}
		handler := t.Meta.Field(vm.events.index)
		if handler.IsNil() {
			return v
		}
		if handler.Is(heap.KindFunction) {
			return vm.invoke(handler, object, key)
		}
		object = handler
	}
	panic(vm.newError("loop in gettable", "a chain of __index tables leads back to itself"))
}

// Resolves reports whether a value that has been read from a table must go through State.Index.
func (vm *VM) Resolves(t *heap.Table, v Value) bool {
	return v.IsHandle() || vm.Mixed() && v.Is(heap.KindEntity) && t.Journal() != nil
}

func (vm *VM) indexOther(object, key Value, link int) Value {
	switch host := objectOf(object); {
	case host != nil:
		return host.Get(object, vm.memberName(object, key))
	case IsTable(object):
		if v := vm.options.State.Index(object, key); !v.IsNil() || vm.metatable(object) == nil {
			return v
		}
		if object.Is(heap.KindView) && key.Is(heap.KindView) {
			key = key.Object()
		}
		return vm.options.State.Through(object, vm.index(vm.options.State.Table(object).Value(), key, nil, link+1))
	case object.Is(heap.KindString):
		return vm.stringMethod(key)
	case link > 0:
		vm.Raise("attempt to index an __index that is neither a table nor a function", "")
	}
	panic(vm.misuse("index", object, 0))
}

// StringMethods returns the standard methods of strings, which never change.
func (vm *VM) StringMethods() *heap.Table { return vm.strings }

// stringMethod lets a script call what it has added to its own string table too.
func (vm *VM) stringMethod(key Value) Value {
	if method := vm.strings.Get(key); !method.IsNil() {
		return method
	}
	if site := vm.innermost().Site; site != nil {
		if own := site.Proto.Globals.Get(heap.String("string")).Table(); own != nil {
			return own.Get(key)
		}
	}
	return Nil
}

func (vm *VM) memberName(object, key Value) string {
	if !key.Is(heap.KindString) {
		vm.Raise("attempt to index "+objectOf(object).String(object)+" with a "+TypeName(key)+" key", "its members have names")
	}
	return key.Text()
}

// Intercepts reports whether a table has a __newindex.
func (vm *VM) Intercepts(t *heap.Table) bool {
	return !vm.metamethod(t.Value(), vm.events.newIndex).IsNil()
}

// SetIndex does object[key] = v.
func (vm *VM) SetIndex(object, key, v Value) {
	for range limit.MetaChain {
		t := object.Table()
		if object.Is(heap.KindObject) && !vm.metamethod(object, vm.events.newIndex).IsNil() {
			t = vm.options.State.Table(object)
			object = t.Value()
		}
		if t == nil {
			vm.setOther(object, key, v)
			return
		}
		var handler Value
		if t.Meta != nil {
			handler = t.Meta.Field(vm.events.newIndex)
		}
		switch {
		case handler.IsNil() || !t.Get(key).IsNil():
			switch {
			case t.Free():
				vm.RawSet(t, key, v)
			case t.Journal() == nil:
				panic(vm.frozenStore(t, key))
			default:
				vm.setOther(object, key, v)
			}
			return
		case handler.Is(heap.KindFunction):
			vm.checkKey(key)
			vm.invoke(handler, object, key, v)
			return
		}
		object = handler
	}
	vm.Raise("loop in settable", "a chain of __newindex tables leads back to itself")
}

func (vm *VM) setOther(object, key, v Value) {
	switch host := objectOf(object); {
	case host != nil:
		host.Set(object, vm.memberName(object, key), v)
	case IsTable(object):
		vm.checkKey(key)
		if !vm.tryKeep(object.Table(), key, v) {
			vm.options.State.SetIndex(object, key, v)
		}
	default:
		panic(vm.misuse("index", object, 0))
	}
}

func (vm *VM) checkKey(key Value) {
	if key.IsNil() {
		vm.Raise("table index is nil", "")
	}
	if key.IsNumber() && math.IsNaN(key.Float()) {
		vm.Raise("table index is NaN", "")
	}
}

// RawSet stores in a free table, as rawset does.
func (vm *VM) RawSet(t *heap.Table, key, v Value) {
	if key.Is(heap.KindString) {
		t.Set(key, v)
		return
	}
	vm.checkKey(key)
	if f := key.Float(); !key.IsNumber() || f < 1 || f > float64(t.Len()+1) || f != math.Floor(f) {
		if !v.IsNil() && t.Get(key).IsNil() {
			vm.Charge(limit.NewKeyCost)
		}
	}
	t.Set(key, v)
}

// Length returns #v.
func (vm *VM) Length(v Value) Value {
	switch {
	case v.Is(heap.KindString):
		return Integer(len(v.Text()))
	case IsTable(v):
		return Integer(vm.raw(v).length())
	}
	panic(vm.misuse("get length of", v, 0))
}
