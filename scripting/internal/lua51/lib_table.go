package lua51

import (
	"fmt"
)

func tableLibrary() map[string]builtin {
	return map[string]builtin{
		"concat":   tableConcat,
		"foreach":  tableForEach,
		"foreachi": tableForEachItem,
		"getn":     func(a Args) []Value { return a.giveInteger(a.table().length()) },
		"insert":   tableInsert,
		"maxn":     tableMaxN,
		"remove":   tableRemove,
		"sort":     tableSort,
	}
}

func tableConcat(a Args) []Value {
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
			a.raise(fmt.Sprintf("invalid value (%s) at index %d in table for 'concat'", TypeName(v), i))
		}
		out.add(s)
		if i < last {
			out.add(separator)
		}
	}
	return a.Give(out.value())
}

func tableForEach(a Args) []Value {
	t, visit := a.table(), a.callback(2)
	for k, v := t.next(Nil); !k.IsNil(); k, v = t.next(k) {
		a.charge(1)
		if result := a.VM.invoke(visit, k, v); !result.IsNil() {
			return a.Give(result)
		}
	}
	return nil
}

func tableForEachItem(a Args) []Value {
	t, visit := a.table(), a.callback(2)
	for i := range t.length() {
		a.charge(1)
		if result := a.VM.invoke(visit, Integer(i+1), t.item(i+1)); !result.IsNil() {
			return a.Give(result)
		}
	}
	return nil
}

func tableInsert(a Args) []Value {
	t := a.writable()
	end := t.length() + 1
	switch len(a.Values) {
	case 2:
		t.setItem(end, a.Get(2))
	case 3:
		position := a.integer(2)
		a.charge(max(end-position, 0))
		t.shift(position, end-1, 1)
		t.setItem(position, a.Get(3))
	default:
		a.raise("wrong number of arguments to 'insert'")
	}
	return nil
}

func tableRemove(a Args) []Value {
	t := a.writable()
	last := t.length()
	position := a.integerOr(2, last)
	if position < 1 || position > last {
		return nil
	}
	a.charge(last - position)
	removed := t.item(position)
	t.shift(position+1, last, -1)
	t.setItem(last, Nil)
	return a.Give(removed)
}

func tableMaxN(a Args) []Value {
	t, highest := a.table(), 0.0
	for k, _ := t.next(Nil); !k.IsNil(); k, _ = t.next(k) {
		a.charge(1)
		if k.IsNumber() {
			highest = max(highest, k.Float())
		}
	}
	return a.giveNumber(highest)
}

func tableSort(a Args) []Value {
	t, less := a.writable(), a.less
	if !a.absent(2) {
		compare := a.callback(2)
		less = func(x, y Value) bool { return a.VM.invoke(compare, x, y).Truth() }
	}
	a.charge(t.length())
	items := make([]Value, t.length())
	for i := range items {
		items[i] = t.item(i + 1)
	}
	mergeSort(items, make([]Value, len(items)/2), func(x, y Value) bool {
		a.charge(1)
		return less(x, y)
	})
	for i, v := range items {
		t.setItem(i+1, v)
	}
	return nil
}

// less is the operator <.
func (a Args) less(x, y Value) bool {
	a.VM.chargeBytes(min(len(x.Text()), len(y.Text())))
	return a.VM.Less(x, y)
}

// mergeSort is stable, and needs scratch for half the items. Scripts can observe
// the order of comparisons, so it must not be Go's, which may change.
func mergeSort(items, scratch []Value, less func(x, y Value) bool) {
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
