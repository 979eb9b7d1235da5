package lua51

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// A Value is any Lua value.
type Value = heap.Value

// Nil is nil.
var Nil Value

// FormatNumber writes a number as tostring does.
func FormatNumber(f float64) string { return number.Format(f) }

// Number returns f as a value, turning negative zero into zero.
func Number(f float64) Value { return heap.Number(number.Unsigned(f)) }

// Integer returns n as a value.
func Integer(n int) Value { return heap.Number(float64(n)) }

// First returns the first of a function's results, or nil.
func First(results []Value) Value {
	if len(results) == 0 {
		return Value{}
	}
	return results[0]
}

// asNumber converts as arithmetic does.
func asNumber(v Value) (float64, bool) {
	if v.Is(heap.KindString) {
		return number.Parse(v.Text())
	}
	return v.Float(), v.IsNumber()
}

// toNumber is asNumber, with a charge for reading a string.
func (vm *VM) toNumber(v Value) (float64, bool) {
	if v.IsNumber() {
		return v.Float(), true
	}
	vm.chargeBytes(len(v.Text()))
	return asNumber(v)
}

// asString converts as concatenation does.
func asString(v Value) (string, bool) {
	if v.IsNumber() {
		return number.Format(v.Float()), true
	}
	return v.Text(), v.Is(heap.KindString)
}

func isText(v Value) bool { return v.IsNumber() || v.Is(heap.KindString) }

// TypeName returns what Lua's type function does.
func TypeName(v Value) string {
	if IsTable(v) {
		return "table"
	}
	return KindName(v.Kind())
}

// KindName is TypeName for a kind of value.
func KindName(kind heap.Kind) string {
	return [...]string{
		heap.KindTable: "table", heap.KindNil: "nil", heap.KindNumber: "number", heap.KindString: "string", heap.KindBool: "boolean",
		heap.KindFunction: "function", heap.KindEntity: "userdata", heap.KindObject: "userdata",
	}[kind]
}

// ToString converts v as tostring does. A table or function gives only its type,
// since any identity would depend on what ran before.
func (vm *VM) ToString(v Value) string {
	s, ok := asString(vm.describe(v))
	if !ok {
		vm.Raise("'__tostring' must return a string", "")
	}
	return s
}

func (vm *VM) describe(v Value) Value {
	if handler := vm.metamethod(v, vm.events.toString); !handler.IsNil() {
		return vm.invoke(handler, v)
	}
	switch object := objectOf(v); {
	case v.Is(heap.KindString):
		return v
	case v.IsNumber():
		vm.Charge(limit.NumeralCost)
		return heap.String(number.Format(v.Float()))
	case v.Is(heap.KindBool):
		return heap.String(strconv.FormatBool(v.Truth()))
	case object != nil:
		return heap.String(object.String(v))
	}
	return heap.String(TypeName(v))
}

// growString pays for adding bytes to a string that has size already, and must
// be called before they are allocated.
func (vm *VM) growString(size, bytes int) {
	if bytes > limit.StringBytes-size {
		vm.Raise(fmt.Sprintf("the string would be longer than %d MB", limit.StringBytes>>20), "")
	}
	vm.chargeBytes(size%limit.BytesPerInstruction + bytes)
}

// A builder makes a string, within the size limit and the budget.
type builder struct {
	vm   *VM
	text strings.Builder
}

func (b *builder) add(s string) {
	b.vm.growString(b.text.Len(), len(s))
	b.text.WriteString(s)
}

func (b *builder) value() Value { return heap.String(b.text.String()) }
