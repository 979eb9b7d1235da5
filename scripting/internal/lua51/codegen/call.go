package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// all, as a count of values, is however many there turn out to be. The
// instructions encode a count as one more than itself, so all becomes 0.
const all = lua.MultRet

// isOpen reports whether e gives all its values when it ends a list.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// several pushes want values of a call or of "...".
func (f *function) several(e ast.Expr, want int) {
	base := f.free
	if call, ok := e.(*ast.FuncCallExpr); ok {
		f.call(lua.OP_CALL, call, want)
	} else {
		f.emit(lua.OP_VARARG, base, want+1, 0)
	}
	f.free = base
	f.reserve(max(want, 0))
}

// pushAll pushes every value of a list, and returns their count or all.
func (f *function) pushAll(list []ast.Expr) int {
	for i, e := range list {
		if i == len(list)-1 && isOpen(e) {
			f.several(e, all)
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
		if i == len(list)-1 && isOpen(e) {
			f.several(e, max(end-f.free, 0))
		} else {
			f.push(e)
		}
	}
	if missing := end - f.free; missing > 0 {
		f.emit(lua.OP_LOADNIL, f.reserve(missing), end-1, 0)
	}
	f.free = end
}

func (f *function) call(op int, e *ast.FuncCallExpr, want int) {
	base, callee := f.free, e.Func
	if callee != nil {
		f.push(callee)
	} else {
		callee = method{e}
		receiver, key := f.anyRegister(e.Receiver), f.constantOperand(lua.LString(e.Method))
		f.line = e.Line()
		f.emit(lua.OP_SELF, base, receiver, key, e.Receiver)
		f.free = base
		f.reserve(2)
	}
	count := all
	if f.pushAll(e.Args) != all {
		count = f.free - base - 1
	}
	f.line = e.Line()
	operands := []ast.Expr{callee}
	if len(e.Args) > 0 {
		operands = append(operands, e.Args[0])
	}
	f.emit(op, base, count+1, want+1, operands...)
}

func (f *function) intrinsic(op Intrinsic, line, results int, args ...ast.Expr) {
	f.callGo(f.unit.Runtime.Intrinsic(op), line, results, args)
}

// callGo pushes the results of fn, and returns the address of the call. Locals
// are read last, as they would be by the instruction that fn replaces.
func (f *function) callGo(fn lua.LValue, line, results int, args []ast.Expr) int {
	base := f.pushConstant(fn)
	for _, e := range args {
		if _, ok := f.inRegister(e); ok {
			f.reserve(1)
		} else {
			f.push(e)
		}
	}
	operands := make([]ast.Expr, len(args))
	for i, e := range args {
		if r, ok := f.inRegister(e); ok {
			f.move(base+1+i, r)
		}
		if h, ok := e.(*held); ok {
			e = h.source
		}
		operands[i] = e
	}
	f.line = line
	pc := f.emit(lua.OP_CALL, base, len(args)+1, results+1, operands...)
	f.free = base
	f.reserve(results)
	return pc
}

func (f *function) concat(e *ast.StringConcatOpExpr) {
	var parts []ast.Expr
	for link, more := e, true; more; {
		parts = append(parts, link.Lhs)
		rest := link.Rhs
		if link, more = rest.(*ast.StringConcatOpExpr); !more {
			parts = append(parts, rest)
		}
	}
	base := f.pushConstant(f.unit.Runtime.Intrinsic(Concat))
	for _, part := range parts {
		f.push(part)
	}
	f.line = e.Line()
	f.emit(lua.OP_CALL, base, len(parts)+1, 2, parts...)
}
