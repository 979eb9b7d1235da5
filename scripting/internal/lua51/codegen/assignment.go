package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// withName names e for stack traces, if it is a function.
func withName(e ast.Expr, name string) ast.Expr {
	if fn, ok := e.(*ast.FunctionExpr); ok {
		return named{fn, name}
	}
	return e
}

// path spells a target such as a.b.c.
func path(target ast.Expr) string {
	switch e := target.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return path(e.Object) + "." + key.Value
		}
	}
	return "?"
}

func (f *function) localStatement(s *ast.LocalAssignStmt) {
	switch {
	case s.LastLine() != 0: // local function, which can see itself
		r := f.reserve(1)
		f.declare(s.Names...)
		f.evaluate(withName(s.Exprs[0], s.Names[0]), r)
		return
	case len(s.Exprs) == 1:
		f.pushExactly([]ast.Expr{withName(s.Exprs[0], s.Names[0])}, len(s.Names))
	default:
		f.pushExactly(s.Exprs, len(s.Names))
	}
	f.declare(s.Names...)
}

func (f *function) definition(s *ast.FuncDefStmt) {
	if s.Name.Func != nil {
		f.assign(s.Name.Func, s.Func)
		return
	}
	target := &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
	target.SetLine(s.Line())
	f.assign(target, named{s.Func, path(s.Name.Receiver) + ":" + s.Name.Method})
}

func (f *function) assign(target, value ast.Expr) {
	if fn, ok := value.(*ast.FunctionExpr); ok {
		value = named{fn, path(target)}
	}
	switch target := target.(type) {
	case *ast.AttrGetExpr:
		f.intrinsic(SetIndex, target.Line(), 0, target.Object, target.Key, value)
	case *ast.IdentExpr:
		switch kind, index := f.resolve(target); kind {
		case Local:
			f.evaluate(value, index)
		case Upvalue:
			r := f.anyRegister(value)
			f.line = target.Line()
			f.emit(lua.OP_SETUPVAL, r, index, 0, target)
		default:
			f.intrinsic(SetIndex, target.Line(), 0, &literal{value: f.unit.Env}, &literal{value: lua.LString(target.Value)}, value)
		}
	}
}

// assignment evaluates every table, key and value before it stores anything,
// and then stores from right to left, as Lua does.
func (f *function) assignment(s *ast.AssignStmt) {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		f.assign(s.Lhs[0], s.Rhs[0])
		return
	}
	hold := func(e ast.Expr) ast.Expr {
		r, isLocal := f.register(e)
		overwritten := func(target ast.Expr) bool {
			other, ok := f.register(target)
			return ok && other == r
		}
		if f.fold(e) != nil || isLocal && !slices.ContainsFunc(s.Lhs, overwritten) {
			return e
		}
		return &held{register: f.push(e), source: e}
	}
	f.free = f.reserve(len(s.Lhs)) // fails early, before the quadratic search above
	targets := slices.Clone(s.Lhs)
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			pinned := *field
			pinned.Object = hold(field.Object)
			pinned.Key = hold(field.Key)
			targets[i] = &pinned
		}
	}
	values := f.free
	f.pushExactly(s.Rhs, len(targets))
	for i, target := range slices.Backward(targets) {
		f.assign(target, &held{register: values + i})
	}
}
