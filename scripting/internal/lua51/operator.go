package lua51

import (
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// events holds the names of the metamethods.
type events struct {
	index, newIndex, call, equal, less, lessEqual, negate, concat, toString, metatable *heap.Name
	// arithmetic is indexed by the operator.
	arithmetic ['^' + 1]*heap.Name
}

func newEvents(names *heap.Names) events {
	n := names.Intern
	return events{
		n("__index"), n("__newindex"), n("__call"), n("__eq"), n("__lt"), n("__le"), n("__unm"), n("__concat"), n("__tostring"), n("__metatable"),
		[...]*heap.Name{'+': n("__add"), '-': n("__sub"), '*': n("__mul"), '/': n("__div"), '%': n("__mod"), '^': n("__pow")},
	}
}

// metatable returns that of a table, or of the table that a view or an object stands for. It may be nil.
func (vm *VM) metatable(v Value) *heap.Table {
	t := v.Object().Table()
	if t == nil && vm.Persistent() && IsTable(v) {
		t = vm.options.State.Table(v)
	}
	if t == nil {
		return nil
	}
	return t.Meta
}

// metamethod returns a handler that a script set, or nil.
func (vm *VM) metamethod(v Value, event *heap.Name) Value {
	if meta := vm.metatable(v); meta != nil {
		return meta.Field(event)
	}
	return Value{}
}

// binaryHandler returns the metamethod of a or else of b.
func (vm *VM) binaryHandler(a, b Value, event *heap.Name) Value {
	if handler := vm.metamethod(a, event); !handler.IsNil() {
		return handler
	}
	return vm.metamethod(b, event)
}

// ArithHandler returns the metamethod that Arith would call, or nil.
func (vm *VM) ArithHandler(operator byte, a, b Value) Value {
	return vm.binaryHandler(a, b, vm.events.arithmetic[operator])
}

// Arith applies one of the operators + - * / % ^.
func (vm *VM) Arith(operator byte, a, b Value) Value {
	if x, ok := vm.toNumber(a); ok {
		if y, ok := vm.toNumber(b); ok {
			if operator == '^' && y != 2 {
				vm.Charge(2 * limit.TranscendentalCost)
			}
			return Number(number.Arith(operator, x, y))
		}
	}
	handler := vm.ArithHandler(operator, a, b)
	if handler.IsNil() {
		panic(vm.arithmeticError(a, b))
	}
	return vm.invoke(handler, a, b)
}

// Negate returns -v.
func (vm *VM) Negate(v Value) Value {
	if n, ok := vm.toNumber(v); ok {
		return Number(-n)
	}
	handler := vm.metamethod(v, vm.events.negate)
	if handler.IsNil() {
		panic(vm.arithmeticError(v, v))
	}
	return vm.invoke(handler, v, v)
}

// sharedHandler returns the function that two values both have for a comparison, or nil.
func (vm *VM) sharedHandler(a, b Value, event *heap.Name) Value {
	if handler := vm.metamethod(a, event); handler.Is(heap.KindFunction) && handler.Identical(vm.metamethod(b, event)) {
		return handler
	}
	return Value{}
}

// Equal returns a == b.
func (vm *VM) Equal(a, b Value) bool {
	vm.noteComparison(a, b)
	if a.Equal(b) {
		return true
	}
	handler := vm.sharedHandler(a, b, vm.events.equal)
	return !handler.IsNil() && vm.invoke(handler, a, b).Truth()
}

// noteComparison lets the watchdog in on comparing long strings, which the budget does not price.
func (vm *VM) noteComparison(a, b Value) {
	vm.Hasten(min(len(a.Text()), len(b.Text())) / limit.BytesPerInstruction)
}

// Less returns a < b.
func (vm *VM) Less(a, b Value) bool {
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.Float() < b.Float()
	case a.Is(heap.KindString) && b.Is(heap.KindString):
		vm.noteComparison(a, b)
		return a.Text() < b.Text()
	}
	handler := vm.sharedHandler(a, b, vm.events.less)
	if handler.IsNil() {
		panic(vm.orderError(a, b))
	}
	return vm.invoke(handler, a, b).Truth()
}

// LessEqual returns a <= b.
func (vm *VM) LessEqual(a, b Value) bool {
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.Float() <= b.Float()
	case a.Is(heap.KindString) && b.Is(heap.KindString):
		return !vm.Less(b, a)
	}
	if handler := vm.sharedHandler(a, b, vm.events.lessEqual); !handler.IsNil() {
		return vm.invoke(handler, a, b).Truth()
	}
	handler := vm.sharedHandler(a, b, vm.events.less)
	if handler.IsNil() {
		panic(vm.orderError(a, b))
	}
	return !vm.invoke(handler, b, a).Truth()
}

// Concat joins values, and may overwrite them. It works from the right, taking each run
// of strings and numbers at once.
func (vm *VM) Concat(parts []Value) Value {
	for len(parts) > 1 {
		first := len(parts)
		for first > 0 && isText(parts[first-1]) {
			first--
		}
		if first < len(parts)-1 {
			parts[first] = vm.join(parts[first:])
		} else {
			first = len(parts) - 2
			parts[first] = vm.concatByHandler(parts[first], parts[first+1], first)
		}
		parts = parts[:first+1]
	}
	return parts[0]
}

func (vm *VM) join(values []Value) Value {
	parts, size := make([]string, 0, 8), 0
	for _, v := range values {
		s, _ := asString(v)
		parts, size = append(parts, s), size+len(s)
	}
	vm.growString(0, size)
	if short := make([]byte, 0, 32); size <= cap(short) { // It may be a key, which is found sooner by its name.
		for _, part := range parts {
			short = append(short, part...)
		}
		if name := vm.Names.Find(string(short)); name != nil {
			return name.Value
		}
		return heap.String(string(short))
	}
	return heap.String(strings.Join(parts, ""))
}

// concatByHandler is told which operand of the site a is.
func (vm *VM) concatByHandler(a, b Value, operand int) Value {
	if handler := vm.binaryHandler(a, b, vm.events.concat); !handler.IsNil() {
		return vm.invoke(handler, a, b)
	}
	if isText(a) {
		panic(vm.misuse("concatenate", b, operand+1))
	}
	panic(vm.misuse("concatenate", a, operand))
}

// ForBounds turns the start, limit and step of a loop into numbers.
func (vm *VM) ForBounds(bounds []Value) {
	for i, what := range [...]string{"initial value", "limit", "step"} {
		n, ok := vm.toNumber(bounds[i])
		if !ok {
			vm.Raise("'for' "+what+" must be a number", "it is a "+TypeName(bounds[i])+" value")
		}
		bounds[i] = Number(n)
	}
}
