package lua51

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// An activation is a running function. The zero value is no function at all.
type activation struct {
	thread *lua.LState
	debug  *lua.Debug
	fn     *lua.LFunction
	info   *codegen.Info // nil for a Go function

	calling bool // it is not the innermost
}

// pc is the address of the current instruction, or -1 before the first.
func (a activation) pc() int { return a.debug.CurrentLine - 1 }

func (a activation) position() (file string, line int) {
	if a.info == nil {
		return "", 0
	}
	if fused := a.info.FusedAt(a.pc()); fused != nil && a.calling {
		return a.info.File, fused.Line
	}
	return a.info.File, a.info.Line(max(a.pc(), 0))
}

// operand names an operand of the current instruction.
func (a activation) operand(i int) codegen.Name {
	if a.info == nil {
		return codegen.Name{}
	}
	return a.info.Operand(a.pc(), i)
}

// value reads a register or constant of a Lua function.
func (a activation) value(operand int) lua.LValue {
	if index, ok := codegen.ConstantIndex(operand); ok {
		return a.fn.Proto.Constants[index]
	}
	_, v := a.thread.GetLocal(a.debug, operand+1)
	return v
}

func (a activation) wasTailCalled() bool { return a.debug.What == "tail" }

// activations yields the running functions of all threads, innermost first.
func (vm *VM) activations() iter.Seq[activation] {
	return func(yield func(activation) bool) {
		calling := false
		for _, thread := range slices.Backward(vm.threads[:vm.depth]) {
			debug, more := thread.GetStack(0)
			for level := 0; more; {
				fn, _ := thread.GetInfo("Slf", debug, nil)
				a := activation{thread: thread, debug: debug, fn: fn.(*lua.LFunction), calling: calling}
				a.info, calling = codegen.InfoOf(a.fn), true
				if !yield(a) {
					return
				}
				if more = debug.What != "main"; more {
					debug, level = caller(a, level)
				}
			}
		}
	}
}

// caller returns the frame below a, which is at the given level, and its level.
//
// gopher-lua gives every finished tail call a level, at which it reports the
// outermost frame. After too many of those, that frame is the answer.
func caller(a activation, level int) (*lua.Debug, int) {
	const mostTailCalls = 64
	next, _ := a.thread.GetStack(level + 1)
	if a.wasTailCalled() {
		for skip := 2; skip <= mostTailCalls; skip++ {
			if debug, ok := a.thread.GetStack(level + skip); ok && *debug != *next {
				return debug, level + skip
			}
		}
	}
	return next, level + 1
}

// innermost returns the innermost Lua function.
func (vm *VM) innermost() activation {
	for a := range vm.activations() {
		if a.info != nil {
			return a
		}
	}
	return activation{}
}

// atLevel counts as Lua's error function does: the running builtin is level 0,
// a tail call leaves a level with no function, and intrinsics do not show.
func (vm *VM) atLevel(level int) activation {
	for a := range vm.activations() {
		if a.info == nil && vm.Builtin(a.fn) == "" {
			continue
		}
		if level == 0 {
			return a
		}
		if level--; a.wasTailCalled() {
			level--
		}
		if level < 0 {
			break
		}
	}
	return activation{}
}

func (vm *VM) trace() []Frame {
	var trace []Frame
	for a := range vm.activations() {
		if a.info == nil {
			continue
		}
		file, line := a.position()
		if trace = append(trace, Frame{File: file, Line: line, Function: a.info.Name}); len(trace) == limit.TraceFrames {
			break
		}
	}
	return trace
}
