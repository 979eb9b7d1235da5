package lua51

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
)

// explain restates an error raised by gopher-lua in the words of PUC Lua, from
// the instruction that failed and the registers that it read.
func (vm *VM) explain(raised lua.LValue) *Error {
	text, ok := raised.(lua.LString)
	if !ok {
		return vm.thrown(raised)
	}
	a, message := vm.innermost(), string(text)
	if a.info != nil {
		message = strings.TrimPrefix(message, fmt.Sprintf("%s:%d:", a.info.File, a.debug.CurrentLine))
	}
	message = strings.TrimPrefix(message, " ")
	switch message {
	case "registry overflow":
		return vm.newError(stackOverflow, stackOverflowHint)
	case "too many recursions in gettable":
		return vm.newError("loop in gettable", "a chain of __index tables leads back to itself")
	}
	if running := vm.atLevel(0); a.info == nil || a.calling {
		if running.fn != nil { // one of gopher-lua's argument checks cannot name it
			message = strings.Replace(message, "to (anonymous)", "to '"+vm.Builtin(running.fn)+"'", 1)
		}
		return vm.newError(message, "")
	}
	return vm.explainInstruction(a, message)
}

func (vm *VM) explainInstruction(a activation, message string) *Error {
	switch i := codegen.Instruction(a.fn.Proto.Code[a.pc()]); i.Op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		if object := a.value(i.B()); object.Type() != lua.LTTable {
			return vm.misuse("index", object, 0)
		}
		fallthrough
	case lua.OP_GETGLOBAL:
		return vm.newError("attempt to index an __index that is neither a table nor a function", "")
	case lua.OP_CALL, lua.OP_TAILCALL:
		return vm.misuse("call", a.value(i.A()), 0)
	case lua.OP_TFORLOOP:
		e := vm.misuse("call", a.value(i.A()), 0)
		e.Hint = "a for loop needs an iterator, such as pairs(t) or ipairs(t)"
		return e
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		return vm.arithmeticError(a.value(i.B()), a.value(i.C()))
	case lua.OP_LT, lua.OP_LE:
		return vm.orderError(a.value(i.B()), a.value(i.C()))
	case codegen.FrozenStore:
		return vm.frozenError("assign to "+a.operand(0).String(), frozenByLoad)
	}
	return vm.newError(message, "")
}

// misuse blames v, which is an operand of the innermost instruction.
func (vm *VM) misuse(action string, v lua.LValue, operand int) *Error {
	a := vm.innermost()
	name := a.operand(operand)
	if name.Kind == "" {
		return vm.newError(fmt.Sprintf("attempt to %s a %s value", action, typeName(v)), "")
	}
	return vm.newError(fmt.Sprintf("attempt to %s %v (a %s value)", action, name, typeName(v)), vm.advise(a.fn, name, v))
}

func (vm *VM) arithmeticError(a, b lua.LValue) *Error {
	if _, ok := asNumber(a); ok {
		return vm.misuse("perform arithmetic on", b, 1)
	}
	return vm.misuse("perform arithmetic on", a, 0)
}

func (vm *VM) orderError(a, b lua.LValue) *Error {
	if typeName(a) == typeName(b) {
		return vm.newError("attempt to compare two "+typeName(a)+" values", "")
	}
	return vm.newError("attempt to compare "+typeName(a)+" with "+typeName(b), "")
}
