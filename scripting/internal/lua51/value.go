package lua51

import (
	"fmt"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// ParseNumber reads a numeral as tonumber does.
func ParseNumber(s string) (float64, bool) { return number.Parse(s) }

// FormatNumber writes a number as tostring does.
func FormatNumber(f float64) string { return number.Format(f) }

// A numberSlab boxes numbers with one allocation for many, where converting each
// to an interface would allocate every time.
type numberSlab struct {
	cells *[64]float64
	left  int
}

// Number boxes f cheaply, turning negative zero into zero.
func (vm *VM) Number(f float64) lua.LValue {
	s := &vm.numbers
	if s.left == 0 {
		s.cells = new([64]float64)
		s.left = len(s.cells)
	}
	s.left--
	cell := &s.cells[s.left]
	*cell = number.Unsigned(f)

	// An interface is a type word and a pointer to an immutable value.
	var boxed lua.LValue = lua.LNumber(0)
	(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] = unsafe.Pointer(cell)
	return boxed
}

func (vm *VM) integer(n int) lua.LValue { return vm.Number(float64(n)) }

// asNumber converts as arithmetic does.
func asNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return number.Parse(string(v))
	}
	return 0, false
}

// toNumber is asNumber, with a charge for reading a string.
func (vm *VM) toNumber(v lua.LValue) (float64, bool) {
	if s, ok := v.(lua.LString); ok {
		vm.chargeBytes(len(s))
	}
	return asNumber(v)
}

// asString converts as concatenation does.
func asString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return number.Format(float64(v)), true
	}
	return "", false
}

func typeName(v lua.LValue) string {
	if _, ok := v.(Table); ok {
		return "table"
	}
	return v.Type().String()
}

// ToString converts v as tostring does. A table or function gives only its type,
// since any identity would depend on what ran before. An Object gives its String.
func (vm *VM) ToString(ls *lua.LState, v lua.LValue) string {
	s, ok := asString(vm.describe(ls, v))
	if !ok {
		Raise(ls, "'__tostring' must return a string", "")
	}
	return s
}

func (vm *VM) describe(ls *lua.LState, v lua.LValue) lua.LValue {
	if handler := vm.metamethod(v, "__tostring"); handler != lua.LNil {
		return vm.invoke(ls, handler, v)
	}
	switch v := v.(type) {
	case lua.LString:
		return v
	case lua.LNumber:
		vm.budget.spend(limit.NumeralCost)
		return lua.LString(number.Format(float64(v)))
	case lua.LBool, Object:
		return lua.LString(v.String())
	}
	return lua.LString(typeName(v))
}

// growString pays for adding bytes to a string that has size already, and must
// be called before they are allocated.
func (vm *VM) growString(ls *lua.LState, size, bytes int) {
	if bytes > limit.StringBytes-size {
		Raise(ls, fmt.Sprintf("the string would be longer than %d MB", limit.StringBytes>>20), "")
	}
	vm.chargeBytes(size%limit.BytesPerInstruction + bytes)
}

// A builder makes a string, within the size limit and the budget.
type builder struct {
	vm    *VM
	ls    *lua.LState
	bytes []byte
}

func (b *builder) add(s string) {
	b.vm.growString(b.ls, len(b.bytes), len(s))
	b.bytes = append(b.bytes, s...)
}

func (b *builder) value() lua.LValue { return lua.LString(b.bytes) }
