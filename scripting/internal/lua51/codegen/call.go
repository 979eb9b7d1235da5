package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// all, as a count of values, is however many there turn out to be. The
// instructions encode a count as one more than itself, so all becomes 0.
const all = lua.MultRet

// pushResults pushes want values of a call or of "...".
func (f *function) pushResults(e ast.Expr, want int) {
	base := f.free
	if call, ok := e.(*ast.FuncCallExpr); ok {
		f.call(f.free, call, want)
	} else {
		f.emit(lua.OP_VARARG, base, want+1, 0)
	}
	f.free = base
	f.reserve(max(want, 0))
}

// pushAll pushes every value of a list, and returns their count or all.
func (f *function) pushAll(list []ast.Expr) int {
	for i, e := range list {
		if i == len(list)-1 && resolve.Open(e) {
			f.pushResults(e, all)
			return all
		}
		f.push(e)
	}
	return len(list)
}

// pushExactly evaluates all of a list, and pushes want values.
func (f *function) pushExactly(list []ast.Expr, want int) {
	end := f.free + want
	for i, e := range list {
		if i == len(list)-1 && resolve.Open(e) {
			f.pushResults(e, max(end-f.free, 0))
		} else {
			f.push(e)
		}
	}
	if missing := end - f.free; missing > 0 {
		f.emit(lua.OP_LOADNIL, f.reserve(missing), end-1, 0)
	}
	f.free = end
}

// call pushes a function and its arguments, and calls what is in register base with all
// that is above it.
func (f *function) call(base int, e *ast.FuncCallExpr, want int) {
	if e.Func != nil {
		f.push(e.Func)
	} else {
		method := f.free
		receiver, key := f.anyRegister(e.Receiver), f.constantOperand(f.runtime.String(e.Method))
		f.line, f.free = e.Line(), max(f.free, method+2)
		if key == method+1 || key == method { // It is too far to be an operand, and is in the way.
			f.move(f.reserve(1), key)
			key = f.free - 1
		}
		f.move(method+1, receiver)
		f.emit(lua.OP_GETTABLE, method, method+1, key, e.Receiver, resolve.Callee(e))
		f.free = method
		f.reserve(2)
	}
	count := all
	if f.pushAll(e.Args) != all {
		count = f.free - base - 1
	}
	f.line = e.Line()
	f.emit(lua.OP_CALL, base, count+1, want+1, resolve.Blamed(e)...)
}

// intrinsic pushes the results of op. Locals are read last, as they would be by the
// instruction that it replaces.
func (f *function) intrinsic(op Intrinsic, line, results int, args ...ast.Expr) {
	base := f.pushConstant(f.runtime.Intrinsic(op))
	for _, e := range args {
		if f.local(e) != nil {
			f.reserve(1)
		} else {
			f.push(e)
		}
	}
	for i, e := range args {
		if f.local(e) != nil {
			f.evaluate(e, base+1+i)
		}
	}
	f.line = line
	f.emit(lua.OP_CALL, base, len(args)+1, results+1, args...)
	f.free = base
	f.reserve(results)
}

func (f *function) charge(instructions, line int) {
	if instructions > 0 {
		f.intrinsic(Charge, line, 0, &literal{value: lua.LNumber(instructions)})
	}
}

func (f *function) concat(e *ast.StringConcatOpExpr) {
	parts := resolve.Joined(e)
	base := f.pushConstant(f.runtime.Intrinsic(Concat))
	for _, part := range parts {
		f.push(part)
	}
	f.line = e.Line()
	f.emit(lua.OP_CALL, base, len(parts)+1, 2, parts...)
}
