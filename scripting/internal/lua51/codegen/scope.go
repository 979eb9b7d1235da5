package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// declare turns the lowest temporaries into locals. A nil one is the compiler's own.
func (f *function) declare(vars ...*resolve.Var) {
	if len(f.locals)+len(vars) > limit.Locals {
		f.fail("gather some of them in a table", "the function has more than %d local variables", limit.Locals)
	}
	for _, v := range vars {
		if r := len(f.locals); v != nil && v.Shared() {
			f.convert(NewCell, r)
			if v.Outermost {
				base := f.pushConstant(f.runtime.Noter(v))
				f.move(f.reserve(1), r)
				f.emit(lua.OP_CALL, base, 2, 1)
				f.free = base
			}
		}
		f.locals = append(f.locals, v)
	}
}

// convert replaces a register with what an intrinsic makes of it.
func (f *function) convert(op Intrinsic, r int) {
	base := f.free
	f.intrinsic(op, f.line, 1, &held{register: r})
	f.move(r, base)
	f.free = base
}

// leave ends the scope of the locals in register base and above.
func (f *function) leave(base int) { f.locals, f.free = f.locals[:base], base }

// local returns the variable that e names, if it is one of this function's.
func (f *function) local(e ast.Expr) *resolve.Var {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := f.info.Chunk.Var(name); v != nil && v.Owner == f.info.Func {
			return v
		}
	}
	return nil
}

// registerOf returns a register with a variable's value, or with its cell if it is shared.
func (f *function) registerOf(v *resolve.Var) int {
	if v.Owner == f.info.Func {
		return slices.Index(f.locals, v)
	}
	r := f.reserve(1)
	f.emit(lua.OP_GETUPVAL, r, slices.Index(f.info.Captures, v), 0)
	return r
}

func (f *function) variable(e *ast.IdentExpr, to int) {
	switch v := f.info.Chunk.Var(e); {
	case v == nil:
		f.emit(lua.OP_GETTABLE, to, f.pushConstant(f.runtime.Globals()), f.constantOperand(f.runtime.String(e.Value)))
	case v.Shared():
		f.emit(lua.OP_GETTABLE, to, f.registerOf(v), f.constantOperand(lua.LTrue))
	default:
		f.move(to, f.registerOf(v))
	}
}

func (f *function) closure(e *ast.FunctionExpr) {
	inner := f.info.Chunk.Func(e)
	f.children = append(f.children, compile(inner, f.runtime))
	base := f.pushConstant(f.runtime.Intrinsic(Closure))
	f.emit(lua.OP_CLOSURE, f.reserve(1), len(f.children)-1, 0)
	for _, v := range inner.Captures {
		if v.Owner == f.info.Func {
			f.emit(lua.OP_MOVE, 0, slices.Index(f.locals, v), 0)
		} else {
			f.emit(lua.OP_GETUPVAL, 0, slices.Index(f.info.Captures, v), 0)
		}
	}
	f.emit(lua.OP_CALL, base, 2, 2)
}
