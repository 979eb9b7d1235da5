package lua51

import (
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// listIndex reports whether gopher-lua would keep key in a table's array part.
func listIndex(key lua.LValue) (int, bool) {
	n, ok := key.(lua.LNumber)
	if !ok || !(n >= 1 && n < lua.LNumber(lua.MaxArrayIndex)) {
		return 0, false
	}
	return int(n), lua.LNumber(int(n)) == n
}

// RawGet reads t as rawget does.
func RawGet(t *lua.LTable, key lua.LValue) lua.LValue {
	v := t.RawGet(key)
	if v == lua.LNil {
		if index, ok := listIndex(key); ok {
			return farOf(t).get(index)
		}
	}
	return v
}

// RawSet writes t, which the host has just made, as rawset does.
func RawSet(ls *lua.LState, t *lua.LTable, key, v lua.LValue) { owner(ls).rawSet(ls, t, key, v) }

// Entries yields the keys and values of t in the order of next.
func Entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(k, v lua.LValue) bool) {
		for k, v := next(t, lua.LNil); k != lua.LNil; k, v = next(t, k) {
			if !yield(k, v) {
				return
			}
		}
	}
}

// next visits the list, the far items and then all other keys. The list may
// have shrunk below a key that was cleared on the way.
func next(t *lua.LTable, key lua.LValue) (k, v lua.LValue) {
	index, isIndex := listIndex(key)
	if !isIndex && key != lua.LNil {
		return t.Next(key)
	}
	length := t.Len()
	if index < length {
		return t.Next(key)
	}
	far, first := farOf(t), 0
	if place, ok := far.place(index); ok {
		first = place + 1
	}
	if item, ok := far.from(first); ok {
		return lua.LNumber(item.index), item.value
	}
	if length == 0 {
		return t.Next(lua.LNil)
	}
	return t.Next(lua.LNumber(length))
}

func checkKey(ls *lua.LState, key lua.LValue) {
	if key == lua.LNil {
		Raise(ls, "table index is nil", "")
	}
	if n, ok := key.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		Raise(ls, "table index is NaN", "")
	}
}

// rawSet stores in a table that is not frozen.
func (vm *VM) rawSet(ls *lua.LState, t *lua.LTable, key, v lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		vm.setField(t, string(name), v)
	} else if index, ok := listIndex(key); ok {
		vm.setItem(t, index, v)
	} else {
		checkKey(ls, key)
		if t.RawGetH(key) == lua.LNil {
			vm.budget.spend(limit.NewKeyCost)
		}
		t.RawSetH(key, v)
	}
}

func (vm *VM) setField(t *lua.LTable, name string, v lua.LValue) {
	if t.RawGetString(name) == lua.LNil {
		vm.budget.spend(limit.NewKeyCost)
	}
	t.RawSetString(name, v)
}

// setItem keeps the array part free of trailing nils, which gopher-lua would
// scan for every #.
func (vm *VM) setItem(t *lua.LTable, index int, v lua.LValue) {
	switch length := t.Len(); {
	case index > length+1 || index > length && v == lua.LNil:
		vm.budget.spend(limit.NewKeyCost)
		vm.setFar(t, index, v)
	case index > length:
		vm.budget.spend(3)
		t.RawSetInt(index, v)
		vm.absorbFar(t, index)
	case index == length && v == lua.LNil:
		t.RawSetInt(index, v)
		for range length - t.Len() {
			t.Remove(0) // drops the last slot
		}
	default:
		t.RawSetInt(index, v)
	}
}

// A rawTable is a script's table or a host's Table, without its metamethods.
type rawTable struct {
	vm    *VM
	ls    *lua.LState
	plain *lua.LTable
	host  Table
}

func (t rawTable) get(key lua.LValue) lua.LValue {
	if t.host != nil {
		return t.host.Index(t.ls, key)
	}
	return RawGet(t.plain, key)
}

func (t rawTable) item(index int) lua.LValue {
	if t.host == nil {
		if v := t.plain.RawGetInt(index); v != lua.LNil {
			return v
		}
	}
	return t.get(t.vm.integer(index))
}

// set stores in a table that came from args.writable.
func (t rawTable) set(key, v lua.LValue) {
	if t.host != nil {
		checkKey(t.ls, key)
		t.host.SetIndex(t.ls, key, v)
	} else {
		t.vm.rawSet(t.ls, t.plain, key, v)
	}
}

func (t rawTable) setItem(index int, v lua.LValue) { t.set(t.vm.integer(index), v) }

func (t rawTable) move(from, to int) {
	if host, ok := t.host.(Mover); ok {
		host.Move(t.ls, from, to)
	} else {
		t.setItem(to, t.item(from))
	}
}

func (t rawTable) length() int {
	if t.host != nil {
		return t.host.Len()
	}
	return t.plain.Len()
}

func (t rawTable) next(key lua.LValue) (k, v lua.LValue) {
	if t.host != nil {
		return t.host.Next(t.ls, key)
	}
	return next(t.plain, key)
}
