package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// farItems holds the items of a table whose indices lie beyond the end of its
// list, where gopher-lua would fill the whole gap with nils. They keep the order
// of their insertion. A cleared item keeps its place, so that next can go on
// from it, until an insertion tidies up.
type farItems struct {
	items   []farItem
	places  map[int]int
	live    int
	highest int
}

type farItem struct {
	index int
	value lua.LValue
}

// farOf returns t's far items, or nil, which reads as empty.
func farOf(t *lua.LTable) *farItems {
	if a, _ := inspect(t); a != nil {
		return a.far
	}
	return nil
}

func (f *farItems) place(index int) (int, bool) {
	if f == nil {
		return 0, false
	}
	place, ok := f.places[index]
	return place, ok
}

func (f *farItems) get(index int) lua.LValue {
	if place, ok := f.place(index); ok {
		return f.items[place].value
	}
	return lua.LNil
}

// set stores v, and reports whether that added an item.
func (f *farItems) set(index int, v lua.LValue) bool {
	place, ok := f.place(index)
	if !ok {
		if v == lua.LNil {
			return false
		}
		if len(f.items) > 2*f.live+8 {
			f.tidy()
		}
		place = len(f.items)
		f.places[index], f.items = place, append(f.items, farItem{index, lua.LNil})
		f.highest = max(f.highest, index)
	}
	was, is := f.items[place].value != lua.LNil, v != lua.LNil
	f.items[place].value = v
	if was && !is {
		f.live--
	} else if is && !was {
		f.live++
	}
	return is && !was
}

// take removes an item that is joining the list, and returns it.
func (f *farItems) take(index int) lua.LValue {
	v := f.get(index)
	f.set(index, lua.LNil)
	delete(f.places, index)
	return v
}

func (f *farItems) tidy() {
	f.items = slices.DeleteFunc(f.items, func(item farItem) bool { return item.value == lua.LNil })
	f.places, f.highest = make(map[int]int, len(f.items)), 0
	for place, item := range f.items {
		f.places[item.index] = place
		f.highest = max(f.highest, item.index)
	}
}

// from returns the first live item at or after a place.
func (f *farItems) from(place int) (farItem, bool) {
	for ; f != nil && place < len(f.items); place++ {
		if f.items[place].value != lua.LNil {
			return f.items[place], true
		}
	}
	return farItem{}, false
}

// setFar stores beyond the end of t's list. Once the far items would fill most
// of a longer list, they become one.
func (vm *VM) setFar(t *lua.LTable, index int, v lua.LValue) {
	const worthAList = 16
	far := farOf(t)
	if far == nil {
		if v == lua.LNil {
			return
		}
		far = &farItems{places: map[int]int{}}
		vm.replaceFar(t, far)
	}
	if far.set(index, v) && far.live >= worthAList && 2*far.live > far.highest-t.Len() {
		for _, item := range far.items {
			if item.value != lua.LNil {
				t.RawSetInt(item.index, item.value)
			}
		}
		vm.replaceFar(t, nil)
	}
}

// absorbFar moves into t's list the far items that its new end has reached.
func (vm *VM) absorbFar(t *lua.LTable, end int) {
	far := farOf(t)
	if far == nil {
		return
	}
	far.take(end)
	for v := far.take(end + 1); v != lua.LNil; v = far.take(end + 1) {
		end++
		t.RawSetInt(end, v)
	}
	if far.live == 0 {
		vm.replaceFar(t, nil)
	}
}

func (vm *VM) replaceFar(t *lua.LTable, far *farItems) {
	a := annexOf(t)
	a.far = far
	vm.attach(t, a)
}

// indexFar is the __index of a table with far items. It falls back on the script's.
func (vm *VM) indexFar(ls *lua.LState) int {
	t, key := ls.Get(1).(*lua.LTable), ls.Get(2)
	if v := RawGet(t, key); v != lua.LNil {
		return results(ls, v)
	}
	switch handler := vm.metamethod(t, "__index").(type) {
	case *lua.LNilType:
		return results(ls, lua.LNil)
	case *lua.LFunction:
		return results(ls, vm.invoke(ls, handler, t, key))
	default:
		return results(ls, ls.GetTable(handler, key))
	}
}
