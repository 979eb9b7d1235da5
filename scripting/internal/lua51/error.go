package lua51

import (
	"errors"
	"fmt"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// Error is a script's failure to load or to run.
type Error struct {
	File         string // as given to Load; empty if no Lua code was running
	Line, Column int    // Column is 0 except in syntax errors
	Message      string // without the position
	Hint         string
	Trace        []Step // innermost first, and bounded
	Cause        error  // the host's to set

	value *Value // what pcall returns, if not the text of the error
}

// A Step is a Lua function that was running when an error was raised.
type Step struct {
	File     string
	Line     int
	Function string
}

// Error gives the position and the message.
func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Message
	case e.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Unwrap returns the Cause.
func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) luaValue() Value {
	if e.value != nil {
		return *e.value
	}
	return heap.String(e.Error())
}

// newError places an error at the innermost Lua line.
func (vm *VM) newError(message, hint string) *Error {
	e := &Error{Message: message, Hint: hint}
	e.File, e.Line = vm.innermost().position()
	return e
}

// Raise fails the running script with an error that pcall can catch, placed at
// the innermost Lua line. It does not return.
func (vm *VM) Raise(message, hint string) { panic(vm.newError(message, hint)) }

// Rethrow raises the error of a nested Call or Load, keeping its place, hint and
// Cause. Any other error becomes the Cause of a new one. It does not return.
func (vm *VM) Rethrow(err error) {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = vm.newError(err.Error(), "")
		e.Cause = err
	}
	panic(e)
}

// thrown wraps the argument of Lua's error function.
func (vm *VM) thrown(value Value) *Error {
	message, ok := asString(value)
	if !ok {
		message = "(error object is a " + TypeName(value) + " value)"
		if t := advisable(value); t != nil && t.Get(heap.String("message")).Is(heap.KindString) {
			message = t.Get(heap.String("message")).Text()
		}
	}
	e := vm.newError(message, "")
	e.value = &value
	return e
}

// misuse blames v, which is an operand at the innermost site.
func (vm *VM) misuse(action string, v Value, operand int) *Error {
	a := vm.innermost()
	name := a.operand(operand)
	if name.Kind == "" {
		return vm.newError(fmt.Sprintf("attempt to %s a %s value", action, TypeName(v)), "")
	}
	return vm.newError(fmt.Sprintf("attempt to %s %v (a %s value)", action, name, TypeName(v)), advise(a.Function, name, v))
}

func (vm *VM) arithmeticError(a, b Value) *Error {
	if _, ok := asNumber(a); ok {
		return vm.misuse("perform arithmetic on", b, 1)
	}
	return vm.misuse("perform arithmetic on", a, 0)
}

func (vm *VM) orderError(a, b Value) *Error {
	if TypeName(a) == TypeName(b) {
		return vm.newError("attempt to compare two "+TypeName(a)+" values", "")
	}
	return vm.newError("attempt to compare "+TypeName(a)+" with "+TypeName(b), "")
}

const (
	stackOverflow     = "stack overflow"
	stackOverflowHint = "look for a function that calls itself without end"
)

// recovered interprets a panic, while the frames that raised it still stand.
func (vm *VM) recovered(r any) *Error {
	if e, ok := r.(*Error); ok {
		return e
	}
	// A fault in Go may have left anything half done, so it is no script's to catch.
	e := vm.newError(fmt.Sprint("internal error: ", r), "this is a fault in the engine or a plugin, not in the script")
	e.Cause, _ = r.(error)
	e.Trace = vm.trace()
	vm.budget.aborted, vm.Left = e, 0
	return e
}
