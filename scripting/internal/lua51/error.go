package lua51

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// Error is a script's failure to load or to run.
type Error struct {
	File         string // as given to Load; empty if no Lua code was running
	Line, Column int    // Column is 0 except in syntax errors
	Message      string // without the position
	Hint         string
	Trace        []Frame // innermost first, and bounded
	Cause        error   // the host's to set

	value lua.LValue // what pcall returns, if not the text of the error
}

// A Frame is a Lua function that was running when an error was raised.
type Frame struct {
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

func (e *Error) luaValue() lua.LValue {
	if e.value != nil {
		return e.value
	}
	return lua.LString(e.Error())
}

// newError places an error at the innermost Lua line.
func (vm *VM) newError(message, hint string) *Error {
	e := &Error{Message: message, Hint: hint}
	e.File, e.Line = vm.innermost().position()
	return e
}

// Raise fails the running script with an error that pcall can catch, placed at
// the innermost Lua line. It does not return.
func Raise(ls *lua.LState, message, hint string) { panic(owner(ls).newError(message, hint)) }

// Rethrow raises the error of a nested Call or Load, keeping its place, hint and
// Cause. Any other error becomes the Cause of a new one. It does not return.
func (vm *VM) Rethrow(_ *lua.LState, err error) {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = vm.newError(err.Error(), "")
		e.Cause = err
	}
	panic(e)
}

// Where returns the innermost Lua line, or "" and 0 if there is none.
func Where(ls *lua.LState) (file string, line int) { return owner(ls).innermost().position() }

// thrown wraps the argument of Lua's error function.
func (vm *VM) thrown(value lua.LValue) *Error {
	message, ok := asString(value)
	if !ok {
		message = "(error object is a " + typeName(value) + " value)"
		if t, isTable := value.(*lua.LTable); isTable {
			if text, ok := t.RawGetString("message").(lua.LString); ok {
				message = string(text)
			}
		}
	}
	e := vm.newError(message, "")
	e.value = value
	return e
}

const (
	stackOverflow     = "stack overflow"
	stackOverflowHint = "look for a function that calls itself without end"

	// framesExhausted is the panic of gopher-lua's growing call stack.
	framesExhausted = "lua callstack overflow"
)

// recovered interprets a panic, while the frames that raised it still stand.
func (vm *VM) recovered(r any) *Error {
	if e, ok := r.(*Error); ok {
		return e
	}
	// If a tail call exhausts the registers, gopher-lua crashes on looking up the
	// line of a function that has not begun.
	if a := vm.innermost(); r == framesExhausted || a.info != nil && a.pc() < 0 {
		return vm.newError(stackOverflow, stackOverflowHint)
	}
	// A fault in Go may have left anything half done, so it is no script's to catch.
	e := vm.newError(fmt.Sprint("internal error: ", r), "this is a fault in the engine or a plugin, not in the script")
	e.Cause, _ = r.(error)
	e.Trace = vm.trace()
	vm.budget.aborted, vm.budget.left = e, 0
	return e
}
