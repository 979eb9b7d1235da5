package lua51

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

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
		"rawequal":     func(a args) int { return a.give(lua.LBool(a.value(1) == a.value(2))) },
		"rawget":       func(a args) int { return a.give(a.table().get(a.value(2))) },
		"rawset":       baseRawSet,
		"select":       baseSelect,
		"setmetatable": baseSetMetatable,
		"tonumber":     baseToNumber,
		"tostring":     func(a args) int { return a.give(a.vm.describe(a.LState, a.value(1))) },
		"type":         func(a args) int { return a.giveText(typeName(a.value(1))) },
		"unpack":       baseUnpack,
		"xpcall":       baseXpcall,
	}
}

func baseAssert(a args) int {
	if lua.LVIsFalse(a.value(1)) {
		if a.absent(2) {
			a.raise("assertion failed!")
		}
		a.raise(a.text(2))
	}
	return a.GetTop()
}

func baseError(a args) int {
	e, level := a.vm.thrown(a.Get(1)), min(a.integerOr(2, 1), limit.ErrorLevel)
	if level > 0 && lua.LVCanConvToString(e.value) {
		a.charge(level * level / 2) // finding each level walks all those above it
		e.value = lua.LString(e.Message)
		if blamed := a.vm.atLevel(level); blamed.info != nil {
			e.File, e.Line = blamed.position()
			e.value = nil
		}
	}
	panic(e)
}

func basePcall(a args) int {
	count, err := a.vm.tryCall(a.LState, a.value(1), 2)
	if err != nil {
		return a.give(lua.LFalse, err.luaValue())
	}
	return count
}

// baseXpcall runs the handler after the failed call has ended, which only the
// debug library could tell.
func baseXpcall(a args) int {
	handler := a.value(2)
	count, err := a.vm.tryCall(a.LState, a.Get(1), a.GetTop()+1)
	if err == nil {
		return count
	}
	a.SetTop(0)
	a.Push(err.luaValue())
	if _, err := a.vm.tryCall(a.LState, handler, 1); err != nil {
		return a.give(lua.LFalse, lua.LString("error in error handling"))
	}
	return a.give(lua.LFalse, a.Get(2))
}

func baseGetMetatable(a args) int {
	switch v := a.value(1).(type) {
	case lua.LString:
		return a.give(a.vm.stringMeta)
	case *lua.LTable:
		if disguise := a.vm.metamethod(v, "__metatable"); disguise != lua.LNil {
			return a.give(disguise)
		}
		if meta := a.vm.Metatable(v); meta != nil {
			return a.give(meta)
		}
	}
	return a.give(lua.LNil)
}

func baseSetMetatable(a args) int {
	t := a.writable().plain
	if t == nil {
		Raise(a.LState, "a state table cannot have a metatable", "state holds plain data; pass it to functions instead")
	}
	meta, ok := a.Get(2).(*lua.LTable)
	if !ok && (a.GetTop() < 2 || !a.absent(2)) {
		if _, isHost := a.Get(2).(Table); isHost {
			a.bad(2, "a state table cannot be a metatable")
		}
		a.bad(2, "nil or table expected")
	}
	if a.vm.metamethod(t, "__metatable") != lua.LNil {
		a.raise("cannot change a protected metatable")
	}
	switch annex, _ := inspect(t); {
	case annex != nil:
		annex.meta = meta
		a.vm.attach(t, annex)
	case meta == nil:
		t.Metatable = lua.LNil
	default:
		t.Metatable = meta
	}
	return a.give(t)
}

func baseRawSet(a args) int {
	a.writable().set(a.value(2), a.value(3))
	return a.give(a.Get(1))
}

func baseNext(a args) int {
	k, v := a.table().next(a.Get(2))
	if k == lua.LNil {
		return a.give(k)
	}
	return a.give(k, v)
}

// traversal makes pairs or ipairs.
func traversal(step, start lua.LValue) builtin {
	return func(a args) int {
		a.table()
		return a.give(step, a.Get(1), start)
	}
}

func nextItem(a args) int {
	index := a.integer(2) + 1
	v := a.table().item(index)
	if v == lua.LNil {
		return 0
	}
	return a.give(a.vm.integer(index), v)
}

func baseSelect(a args) int {
	count := a.GetTop() - 1
	a.charge(count / limit.BytesPerInstruction)
	if s, ok := a.Get(1).(lua.LString); ok && strings.HasPrefix(string(s), "#") {
		return a.giveInteger(count)
	}
	n := a.integer(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		a.bad(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func baseUnpack(a args) int {
	t := a.table()
	first, last := a.integerOr(2, 1), a.integerOr(3, t.length())
	count := max(last-first+1, 0)
	if count > limit.Results {
		a.raise("too many results to unpack")
	}
	a.charge(count)
	for i := range count {
		a.Push(t.item(first + i))
	}
	return count
}

func baseToNumber(a args) int {
	base := a.integerOr(2, 10)
	if base == 10 {
		if n, ok := a.vm.toNumber(a.value(1)); ok {
			return a.giveNumber(n)
		}
		return a.give(lua.LNil)
	}
	digits := a.text(1)
	if base < 2 || base > 36 {
		a.bad(2, "base out of range")
	}
	a.vm.chargeBytes(len(digits))
	digits = strings.ToLower(strings.Trim(digits, number.Spaces))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), base, 64); err == nil {
		return a.giveNumber(float64(n))
	}
	return a.give(lua.LNil)
}
