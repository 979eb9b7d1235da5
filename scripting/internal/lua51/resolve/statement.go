package resolve

import (
	"reflect"

	"github.com/yuin/gopher-lua/ast"
)

// statement returns the operations that a statement is sure to make, and whether
// control may leave the list that it is in.
func (r *resolver) statement(s ast.Stmt) (operations int, leaves bool) {
	r.current.Size++
	r.digest(reflect.TypeOf(s).Elem().Name())
	defer r.digest("end")
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		return r.local(s), false
	case *ast.AssignStmt:
		return r.assignment(s), false
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			return r.target(s.Name.Func) + r.named(s.Func, path(s.Name.Func)), false
		}
		return r.expression(s.Name.Receiver) + r.named(s.Func, path(s.Name.Receiver)+":"+s.Name.Method), false
	case *ast.FuncCallStmt:
		return r.expression(s.Expr), false
	case *ast.DoBlockStmt:
		return 0, r.block(s.Stmts)
	case *ast.IfStmt:
		operations, leaves = r.expression(s.Condition), r.block(s.Then)
		return operations, r.block(s.Else) || leaves
	case *ast.ReturnStmt:
		return r.expressions(s.Exprs), true
	case *ast.BreakStmt:
		return 0, true
	}
	return r.loop(s)
}

func (r *resolver) block(list []ast.Stmt) (leaves bool) {
	outer := len(r.scope)
	c := r.statements(list)
	r.charge(list, c.first)
	r.leave(outer)
	return c.leaves
}

func (r *resolver) loop(s ast.Stmt) (operations int, leaves bool) {
	outer, jump := len(r.scope), 1
	var body cost
	r.loops++
	switch s := s.(type) {
	case *ast.WhileStmt:
		jump += instructions(r.expression(s.Condition))
		body = r.statements(s.Stmts)
	case *ast.RepeatStmt:
		body = r.statements(s.Stmts)
		r.expression(s.Condition)
		if _, once := s.Condition.(*ast.TrueExpr); once {
			jump = 0
		}
	case *ast.NumberForStmt:
		operations = r.expression(s.Init) + r.expression(s.Limit)
		if s.Step != nil {
			operations += r.expression(s.Step)
		}
		r.declared[s] = r.declare([]string{s.Name})
		body = r.statements(s.Stmts)
	case *ast.GenericForStmt:
		operations = r.expressions(s.Exprs)
		r.declared[s] = r.declare(s.Names)
		body = r.statements(s.Stmts)
	}
	r.leave(outer)
	r.loops--
	r.round[s], r.current.Loops = jump+body.first, true
	return operations, body.leaves
}

func (r *resolver) local(s *ast.LocalAssignStmt) (operations int) {
	if s.LastLine() != 0 { // local function, which can see itself
		r.declared[s] = r.declare(s.Names)
		v := r.declared[s][0]
		v.Init, v.opening = s.Exprs[0], true
		r.named(v.Init, v.Name)
		v.opening = false
		return 1
	}
	if len(s.Exprs) == 1 {
		operations = r.named(s.Exprs[0], s.Names[0])
	} else {
		operations = r.expressions(s.Exprs)
	}
	r.declared[s] = r.declare(s.Names)
	for i, v := range r.declared[s][:min(len(s.Names), len(s.Exprs))] {
		v.Init = s.Exprs[i]
	}
	return operations
}

func (r *resolver) assignment(s *ast.AssignStmt) (operations int) {
	for _, target := range s.Lhs {
		operations += r.target(target)
	}
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return operations + r.named(s.Rhs[0], path(s.Lhs[0]))
	}
	return operations + r.expressions(s.Rhs)
}

func (r *resolver) target(e ast.Expr) int {
	name, ok := e.(*ast.IdentExpr)
	if !ok {
		if key, ok := e.(*ast.AttrGetExpr).Key.(*ast.StringExpr); ok {
			r.assigns(key.Value)
		}
		return r.expression(e)
	}
	if v := r.use(name); v != nil {
		v.Assigned = true
	} else {
		r.assigns(name.Value)
	}
	return 0
}

func (r *resolver) assigns(name string) {
	if r.current.Parent != nil {
		r.Assigned = append(r.Assigned, name)
	}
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
