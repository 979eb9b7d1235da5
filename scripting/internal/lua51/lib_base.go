package lua51

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

func baseLibrary() map[string]builtin {
	return map[string]builtin{
		"assert":       baseAssert,
		"error":        baseError,
		"getmetatable": baseGetMetatable,
		"next":         baseNext,
		"pcall":        basePcall,
		"rawequal":     func(a Args) []Value { return a.Give(heap.Bool(a.value(1).Equal(a.value(2)))) },
		"rawget":       func(a Args) []Value { return a.Give(a.table().get(a.value(2))) },
		"rawset":       baseRawSet,
		"select":       baseSelect,
		"setmetatable": baseSetMetatable,
		"tonumber":     baseToNumber,
		"tostring":     func(a Args) []Value { return a.Give(a.VM.describe(a.value(1))) },
		"type":         func(a Args) []Value { return a.giveText(TypeName(a.value(1))) },
		"unpack":       baseUnpack,
		"xpcall":       baseXpcall,
	}
}

func baseAssert(a Args) []Value {
	if !a.value(1).Truth() {
		if a.absent(2) {
			a.raise("assertion failed!")
		}
		a.raise(a.text(2))
	}
	return a.Values
}

func baseError(a Args) []Value {
	e, level := a.VM.thrown(a.Get(1)), min(a.integerOr(2, 1), limit.ErrorLevel)
	if level > 0 && isText(a.Get(1)) {
		a.charge(level * level / 2) // finding each level walks all those above it
		*e.value = heap.String(e.Message)
		if blamed := a.VM.atLevel(level); blamed.Site != nil {
			e.File, e.Line = blamed.position()
			e.value = nil
		}
	}
	panic(e)
}

func basePcall(a Args) []Value {
	results, err := a.VM.try(a.value(1), a.From(2))
	if err != nil {
		return a.Give(heap.Bool(false), err.luaValue())
	}
	return a.succeed(results)
}

// succeed returns true, and then the results of another call.
func (a Args) succeed(results []Value) []Value {
	a.VM.results = slices.Insert(append(a.VM.results[:0], results...), 0, heap.Bool(true))
	return a.VM.results
}

// baseXpcall runs the handler after the failed call has ended, which only the
// debug library could tell.
func baseXpcall(a Args) []Value {
	handler := a.value(2)
	results, err := a.VM.try(a.Get(1), nil)
	if err == nil {
		return a.succeed(results)
	}
	results, err = a.VM.try(handler, []Value{err.luaValue()})
	if err != nil {
		return a.Give(heap.Bool(false), heap.String("error in error handling"))
	}
	return a.Give(heap.Bool(false), First(results))
}

func baseGetMetatable(a Args) []Value {
	v := a.value(1)
	if v.Is(heap.KindString) {
		return a.Give(a.VM.stringMeta.Value())
	}
	meta := a.VM.metatable(v)
	switch disguise := a.VM.metamethod(v, a.VM.events.metatable); {
	case meta == nil:
		return a.Give(Nil)
	case v.Is(heap.KindView) && disguise.IsNil():
		return a.Give(meta.View())
	case v.Is(heap.KindView) && disguise.Table() != nil:
		return a.Give(disguise.Table().View())
	case !disguise.IsNil():
		return a.Give(disguise)
	}
	return a.Give(meta.Value())
}

func baseSetMetatable(a Args) []Value {
	t, meta := a.writable().plain, a.Get(2).Table()
	switch {
	case t == nil && !a.VM.Ordinary():
		a.VM.Raise("a state table cannot have a metatable", "state holds plain data; pass it to functions instead"+OrAPI2)
	case IsTable(a.Get(2)) && (meta == nil || !CanBeMeta(meta) && !a.VM.Ordinary()):
		a.bad(2, "a state table cannot be a metatable")
	case meta == nil && (len(a.Values) < 2 || !a.absent(2)):
		a.bad(2, "nil or table expected")
	case !a.VM.metamethod(a.Get(1), a.VM.events.metatable).IsNil():
		a.raise("cannot change a protected metatable")
	case t == nil:
		a.VM.options.State.SetMeta(a.Get(1), meta)
	default:
		t.Meta = meta
	}
	return a.Values[:1]
}

// CanBeMeta reports whether a file of any version can use a table as a metatable.
func CanBeMeta(t *heap.Table) bool { return t.Journal() == nil || t.Style() == heap.Ordinary }

func baseRawSet(a Args) []Value {
	a.writable().set(a.value(2), a.value(3))
	return a.Give(a.Get(1))
}

func baseNext(a Args) []Value {
	k, v := a.table().next(a.Get(2))
	if k.IsNil() {
		return a.Give(k)
	}
	return a.Give(k, v)
}

// traversal makes pairs or ipairs.
func traversal(step, start Value) builtin {
	return func(a Args) []Value {
		a.table()
		return a.Give(step, a.Get(1), start)
	}
}

func nextItem(a Args) []Value {
	index := a.integer(2) + 1
	v := a.table().item(index)
	if !v.IsNil() {
		return a.Give(Integer(index), v)
	}
	if t := a.Get(1).Object().Table(); t != nil && t.Item(index).Is(heap.KindEntity) && index < t.Len() && a.VM.options.StoppedShort != nil {
		a.VM.options.StoppedShort()
	}
	return nil
}

func baseSelect(a Args) []Value {
	count := len(a.Values) - 1
	a.charge(count / limit.BytesPerInstruction)
	if strings.HasPrefix(a.Get(1).Text(), "#") {
		return a.giveInteger(count)
	}
	n := a.integer(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		a.bad(1, "index out of range")
	}
	return a.From(n + 1)
}

func baseUnpack(a Args) []Value {
	t := a.table()
	first, last := a.integerOr(2, 1), a.integerOr(3, t.length())
	count := max(last-first+1, 0)
	if count > limit.Results {
		a.raise("too many results to unpack")
	}
	a.charge(count)
	return a.giveEach(count, func(i int) Value { return t.item(first + i) })
}

func baseToNumber(a Args) []Value {
	base := a.integerOr(2, 10)
	if base == 10 {
		if n, ok := a.VM.toNumber(a.value(1)); ok {
			return a.giveNumber(n)
		}
		return a.Give(Nil)
	}
	digits := a.text(1)
	if base < 2 || base > 36 {
		a.bad(2, "base out of range")
	}
	a.VM.chargeBytes(len(digits))
	digits, negative := strings.CutPrefix(strings.ToLower(strings.Trim(digits, number.Spaces)), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	switch n, err := strconv.ParseUint(digits, base, 64); {
	case err == nil && negative:
		return a.giveNumber(-float64(n))
	case err == nil:
		return a.giveNumber(float64(n))
	}
	return a.Give(Nil)
}
