package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

func (f *function) block(body []ast.Stmt) {
	base := len(f.locals)
	f.statements(body)
	f.leave(base)
}

func (f *function) statements(list []ast.Stmt) {
	for _, s := range list {
		f.allowRelay()
		f.charge(f.info.Chunk.Before(s), s.Line())
		f.statement(s)
	}
}

func (f *function) statement(s ast.Stmt) {
	f.line = s.Line()
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		f.localStatement(s)
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.FuncDefStmt:
		f.assign(resolve.Definition(s), s.Func)
	case *ast.FuncCallStmt:
		f.pushResults(s.Expr, 0)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.ifStatement(s)
	case *ast.ReturnStmt:
		f.returnStatement(s.Exprs)
	case *ast.BreakStmt:
		*f.breaks = append(*f.breaks, f.jump())
	default:
		f.loopStatement(s)
	}
	f.free = len(f.locals)
}

func (f *function) ifStatement(s *ast.IfStmt) {
	otherwise := f.branch(s.Condition, false)
	f.block(s.Then)
	if len(s.Else) == 0 {
		f.patchToHere(otherwise...)
		return
	}
	end := f.jump()
	f.patchToHere(otherwise...)
	f.block(s.Else)
	f.patchToHere(end)
}

func (f *function) returnStatement(values []ast.Expr) {
	base := f.free
	if len(values) == 1 {
		if !resolve.Open(values[0]) {
			f.emit(lua.OP_RETURN, f.anyRegister(values[0]), 2, 0)
			return
		}
		if call, ok := values[0].(*ast.FuncCallExpr); ok {
			f.call(f.pushConstant(f.runtime.Intrinsic(TailCall)), call, all)
			f.emit(lua.OP_RETURN, base, 0, 0)
			return
		}
	}
	f.emit(lua.OP_RETURN, base, f.pushAll(values)+1, 0)
}

func (f *function) loopStatement(s ast.Stmt) {
	var breaks []int
	outer, base, top := f.breaks, len(f.locals), len(f.code)
	f.breaks = &breaks
	switch s := s.(type) {
	case *ast.WhileStmt:
		breaks = f.branch(s.Condition, false)
		f.round(s, s.Stmts)
		f.patchTo(top, f.jump())
	case *ast.RepeatStmt:
		f.round(s, s.Stmts)
		f.patchTo(top, f.branch(s.Condition, false)...)
	case *ast.NumberForStmt:
		f.numericFor(s)
	case *ast.GenericForStmt:
		f.genericFor(s)
	}
	f.patchToHere(breaks...)
	f.leave(base)
	f.breaks = outer
}

// round compiles the body of a loop, and leaves its locals in scope.
func (f *function) round(loop ast.Stmt, body []ast.Stmt) {
	f.charge(f.info.Chunk.Round(loop), loop.Line())
	f.statements(body)
}

// forBody compiles a loop's body above its three control registers, and returns
// its address.
func (f *function) forBody(loop ast.Stmt, body []ast.Stmt) int {
	vars := f.info.Chunk.Declared(loop)
	f.declare(nil, nil, nil)
	top := len(f.code)
	f.reserve(len(vars))
	f.declare(vars...)
	f.round(loop, body)
	return top
}

func (f *function) numericFor(s *ast.NumberForStmt) {
	bounds := []ast.Expr{s.Init, s.Limit, s.Step}
	if s.Step == nil {
		bounds[2] = &literal{value: lua.LNumber(1)}
	}
	base := f.free
	if f.isNumber(bounds[0]) && f.isNumber(bounds[1]) && f.isNumber(bounds[2]) {
		f.pushAll(bounds)
	} else {
		f.pushConstant(f.runtime.Intrinsic(ForBounds))
		f.pushExactly(bounds, 3)
		f.line = s.Line()
		f.emit(lua.OP_CALL, base, 4, 4)
		f.free = base + 3
	}
	prepare := f.emit(lua.OP_FORPREP, base, 0, 0)
	top := f.forBody(s, s.Stmts)
	f.patchToHere(prepare)
	f.line = s.Line()
	f.patchTo(top, f.emit(lua.OP_FORLOOP, base, 0, 0))
}

// isNumber reports whether e certainly gives a number, if it gives anything.
func (f *function) isNumber(e ast.Expr) bool {
	_, isLength := e.(*ast.UnaryLenOpExpr)
	_, isConstant := f.fold(e).(lua.LNumber)
	return isLength || isConstant
}

func (f *function) genericFor(s *ast.GenericForStmt) {
	base := f.free
	f.pushExactly(s.Exprs, 3)
	enter := f.jump()
	top := f.forBody(s, s.Stmts)
	f.patchToHere(enter)
	f.line = s.Line()
	f.emit(lua.OP_TFORLOOP, base, 0, len(s.Names))
	f.patchTo(top, f.jump())
}
