package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *function) localStatement(s *ast.LocalAssignStmt) {
	vars := f.info.Chunk.Declared(s)
	if s.LastLine() == 0 || !vars[0].Shared() {
		f.pushExactly(s.Exprs, len(vars))
		f.declare(vars...)
		return
	}
	// A local function can see itself.
	cell := f.pushConstant(lua.LNil)
	f.declare(vars...)
	f.store(&held{register: cell}, &literal{value: lua.LTrue}, s.Exprs[0], s.Line())
}

func (f *function) store(object, key, value ast.Expr, line int, blamed ...ast.Expr) {
	base := f.free
	operands := f.operands(object, key, value)
	table := f.inAnyRegister(operands[0])
	if line > 0 {
		f.line = line
	}
	f.emit(lua.OP_SETTABLE, table, operands[1], operands[2], blamed...)
	f.free = base
}

func (f *function) assign(target, value ast.Expr) {
	switch target := target.(type) {
	case *ast.AttrGetExpr:
		f.store(target.Object, target.Key, value, target.Line(), sourceOf(target.Object), target)
	case *ast.IdentExpr:
		switch v := f.info.Chunk.Var(target); {
		case v == nil:
			f.store(&literal{value: f.runtime.Globals()}, &ast.StringExpr{Value: target.Value}, value, target.Line())
		case v.Shared():
			f.store(&held{register: f.registerOf(v)}, &literal{value: lua.LTrue}, value, target.Line(), target)
		default:
			f.evaluate(value, f.registerOf(v))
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
		v := f.local(e)
		overwritten := func(target ast.Expr) bool { return f.local(target) == v }
		if f.fold(e) != nil || v != nil && !slices.ContainsFunc(s.Lhs, overwritten) {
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
		f.free = values + len(targets)
	}
}
