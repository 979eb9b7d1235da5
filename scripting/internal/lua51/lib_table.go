package lua51

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func tableLibrary() map[string]builtin {
	return map[string]builtin{
		"concat":   tableConcat,
		"foreach":  tableForEach,
		"foreachi": tableForEachItem,
		"getn":     func(a args) int { return a.giveInteger(a.table().length()) },
		"insert":   tableInsert,
		"maxn":     tableMaxN,
		"remove":   tableRemove,
		"sort":     tableSort,
	}
}

func tableConcat(a args) int {
	separator := ""
	if !a.absent(2) {
		separator = a.text(2)
	}
	t, out := a.table(), a.builder()
	for i, last := a.integerOr(3, 1), a.integerOr(4, t.length()); i <= last; i++ {
		a.charge(1)
		v := t.item(i)
		s, ok := asString(v)
		if !ok {
			a.raise(fmt.Sprintf("invalid value (%s) at index %d in table for 'concat'", typeName(v), i))
		}
		out.add(s)
		if i < last {
			out.add(separator)
		}
	}
	return a.give(out.value())
}

func tableForEach(a args) int {
	t, visit := a.table(), a.callback(2)
	for k, v := t.next(lua.LNil); k != lua.LNil; k, v = t.next(k) {
		a.charge(1)
		if result := a.vm.invoke(a.LState, visit, k, v); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}

func tableForEachItem(a args) int {
	t, visit := a.table(), a.callback(2)
	for i := range t.length() {
		a.charge(1)
		if result := a.vm.invoke(a.LState, visit, a.vm.integer(i+1), t.item(i+1)); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}

func tableInsert(a args) int {
	t := a.writable()
	end := t.length() + 1
	switch a.GetTop() {
	case 2:
		t.setItem(end, a.Get(2))
	case 3:
		position := a.integer(2)
		a.charge(max(end-position, 0))
		for i := end; i > position; i-- {
			t.move(i-1, i)
		}
		t.setItem(position, a.Get(3))
	default:
		a.raise("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableRemove(a args) int {
	t := a.writable()
	last := t.length()
	position := a.integerOr(2, last)
	if position < 1 || position > last {
		return 0
	}
	a.charge(last - position)
	removed := t.item(position)
	for i := position; i < last; i++ {
		t.move(i+1, i)
	}
	t.setItem(last, lua.LNil)
	return a.give(removed)
}

func tableMaxN(a args) int {
	t, highest := a.table(), lua.LNumber(0)
	for k, _ := t.next(lua.LNil); k != lua.LNil; k, _ = t.next(k) {
		a.charge(1)
		if n, ok := k.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	}
	return a.give(highest)
}

func tableSort(a args) int {
	t, less := a.writable(), a.less
	if !a.absent(2) {
		compare := a.callback(2)
		less = func(x, y lua.LValue) bool { return lua.LVAsBool(a.vm.invoke(a.LState, compare, x, y)) }
	}
	a.charge(t.length())
	items := make([]lua.LValue, t.length())
	for i := range items {
		items[i] = t.item(i + 1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), func(x, y lua.LValue) bool {
		a.charge(1)
		return less(x, y)
	})
	for i, v := range items {
		t.setItem(i+1, v)
	}
	return 0
}

// less is the operator <.
func (a args) less(x, y lua.LValue) bool {
	switch x := x.(type) {
	case lua.LNumber:
		if y, ok := y.(lua.LNumber); ok {
			return x < y
		}
	case lua.LString:
		if y, ok := y.(lua.LString); ok {
			a.vm.chargeBytes(min(len(x), len(y)))
			return x < y
		}
	}
	handler := a.vm.metamethod(x, "__lt")
	if handler == lua.LNil || handler != a.vm.metamethod(y, "__lt") {
		panic(a.vm.orderError(x, y))
	}
	return lua.LVAsBool(a.vm.invoke(a.LState, handler, x, y))
}

// mergeSort is stable, and needs scratch for half the items. Scripts can observe
// the order of comparisons, so it must not be Go's, which may change.
func mergeSort(items, scratch []lua.LValue, less func(x, y lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], scratch, less)
	mergeSort(items[half:], scratch, less)
	left, right := scratch[:copy(scratch, items[:half])], items[half:]
	for out := 0; len(left) > 0; out++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[out], right = right[0], right[1:]
		} else {
			items[out], left = left[0], left[1:]
		}
	}
}
