package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

type loop struct {
	base   int // the first register that a break abandons
	breaks []int
}

func (f *function) block(body []ast.Stmt) {
	base := len(f.locals)
	f.statements(body)
	f.leave(base)
}

func (f *function) statements(list []ast.Stmt) {
	for len(list) > 0 {
		done := f.fusedStores(list)
		if done == 0 {
			f.statement(list[0])
			done = 1
		}
		list = list[done:]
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
		f.definition(s)
	case *ast.FuncCallStmt:
		f.several(s.Expr, 0)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.ifStatement(s)
	case *ast.ReturnStmt:
		f.returnStatement(s.Exprs)
	case *ast.BreakStmt:
		f.closeFrom(f.loop.base)
		f.loop.breaks = append(f.loop.breaks, f.jump())
	default:
		f.loopStatement(s)
	}
	f.free = len(f.locals)
}

func (f *function) ifStatement(s *ast.IfStmt) {
	otherwise := f.branch(s.Condition, false)
	f.block(s.Then)
	if len(s.Else) == 0 {
		f.land(otherwise...)
		return
	}
	end := f.jump()
	f.land(otherwise...)
	f.block(s.Else)
	f.land(end)
}

func (f *function) returnStatement(values []ast.Expr) {
	base := f.free
	if len(values) == 1 {
		if !isOpen(values[0]) {
			f.emit(lua.OP_RETURN, f.anyRegister(values[0]), 2, 0)
			return
		}
		if call, ok := values[0].(*ast.FuncCallExpr); ok {
			f.call(lua.OP_TAILCALL, call, all)
			return
		}
	}
	f.emit(lua.OP_RETURN, base, f.pushAll(values)+1, 0)
}

func (f *function) loopStatement(s ast.Stmt) {
	outer, current := f.loop, &loop{base: len(f.locals)}
	f.loop = current
	switch s := s.(type) {
	case *ast.WhileStmt:
		top := len(f.code)
		current.breaks = f.branch(s.Condition, false)
		f.block(s.Stmts)
		f.line = s.Line()
		f.aim(top, f.jump())
	case *ast.RepeatStmt:
		f.repeat(s)
	case *ast.NumberForStmt:
		f.numericFor(s)
	case *ast.GenericForStmt:
		f.genericFor(s)
	}
	f.land(current.breaks...)
	f.locals, f.loop = f.locals[:current.base], outer
}

// repeat closes the body's locals on both paths out of the condition, because
// the condition can see them.
func (f *function) repeat(s *ast.RepeatStmt) {
	top := len(f.code)
	f.statements(s.Stmts)
	finished := f.branch(s.Condition, true)
	f.closeFrom(f.loop.base)
	f.aim(top, f.jump())
	f.land(finished...)
	f.closeFrom(f.loop.base)
}

// forBody compiles a loop's body above its three control registers, and returns
// its address.
func (f *function) forBody(names []string, body []ast.Stmt) int {
	f.declare("", "", "")
	top, base := len(f.code), f.reserve(len(names))
	f.declare(names...)
	f.statements(body)
	f.leave(base)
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
		f.pushConstant(f.unit.Runtime.Intrinsic(ForBounds))
		f.pushExactly(bounds, 3)
		f.line = s.Line()
		f.emit(lua.OP_CALL, base, 4, 4)
		f.free = base + 3
	}
	prepare := f.emit(lua.OP_FORPREP, base, 0, 0)
	top := f.forBody([]string{s.Name}, s.Stmts)
	f.land(prepare)
	f.line = s.Line()
	f.aim(top, f.emit(lua.OP_FORLOOP, base, 0, 0))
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
	top := f.forBody(s.Names, s.Stmts)
	f.land(enter)
	f.line = s.Line()
	f.emit(lua.OP_TFORLOOP, base, 0, len(s.Names))
	f.aim(top, f.jump())
}
