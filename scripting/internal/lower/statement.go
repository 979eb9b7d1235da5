package lower

import (
	"cmp"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

func (l *lowering) block(list []ast.Stmt) {
	base := l.free
	l.statements(list)
	l.free = base
}

// statements leaves the locals that they declare in scope.
func (l *lowering) statements(list []ast.Stmt) {
	for _, s := range list {
		if l.unreachable {
			return
		}
		l.visits++
		l.charge(l.proto.Chunk.Before(s), s.Line())
		l.at(s)
		if l.Profiled {
			l.emit(ir.Instr{Op: ir.Sample})
		}
		live := len(l.live)
		if local, ok := s.(*ast.LocalAssignStmt); ok {
			l.declaration(local)
			var declared []operand
			for _, v := range l.proto.Chunk.Declared(s) {
				declared = append(declared, l.vars[v].operand)
			}
			l.release(live, declared)
			continue
		}
		base, recorded, returns := l.free, l.recorded, l.returns
		l.statement(s)
		l.release(live, l.exit.held())
		l.free = base
		if l.returns == returns { // A result outlives its statement.
			l.recorded = recorded
		}
	}
}

func (l *lowering) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		l.assignment(s)
	case *ast.FuncDefStmt:
		l.assign(resolve.Definition(s), s.Func, nil)
	case *ast.FuncCallStmt:
		l.several(s.Expr, 0)
	case *ast.DoBlockStmt:
		l.block(s.Stmts)
	case *ast.IfStmt:
		otherwise := l.branch(s.Condition, false)
		l.block(s.Then)
		var end []int
		if len(s.Else) > 0 {
			end = l.goTo()
		}
		l.land(otherwise)
		l.block(s.Else)
		l.land(end)
	case *ast.ReturnStmt:
		l.returnStatement(s)
	case *ast.BreakStmt:
		*l.breaks = append(*l.breaks, l.goTo()...)
	default:
		l.loop(s)
	}
}

func (l *lowering) declaration(s *ast.LocalAssignStmt) {
	vars := l.proto.Chunk.Declared(s)
	if s.LastLine() != 0 && vars[0].Shared() { // A local function can see itself.
		l.bind(vars[0], operand{}, l.reserve(1))
		base := l.free
		l.emit(ir.Instr{Op: ir.SetShared, A: uint8(base - 1), C: l.register(l.value(s.Exprs[0], anywhere))})
		l.free = base
		return
	}
	// No expression can see the variables, so those with one to themselves are bound in turn.
	paired := min(len(vars), len(s.Exprs))
	if paired == len(s.Exprs) && paired > 0 && resolve.Open(s.Exprs[paired-1]) {
		paired--
	}
	for i, v := range vars[:paired] {
		l.declare(v, s.Exprs[i])
	}
	base := l.free
	values, _ := l.list(s.Exprs[paired:], len(vars)-paired)
	for i, v := range vars[paired:] {
		if values[i].changes {
			values[i] = l.copy(base+i, values[i])
		}
		l.bind(v, values[i], base+i)
	}
}

func (l *lowering) declare(v *resolve.Var, e ast.Expr) {
	base := l.free
	o := l.value(e, anywhere)
	if v.Assigned {
		l.free = base
		l.reserve(1)
	} else {
		o = l.pin(o)
	}
	l.bind(v, o, base)
}

// assign stores a value. If the target's own parts have been evaluated, source is how it was written.
func (l *lowering) assign(target, value ast.Expr, source *ast.AttrGetExpr) {
	base := l.free
	defer func() { l.free = base }()
	if field, ok := target.(*ast.AttrGetExpr); ok {
		l.store(field.Object, field.Key, value, field.Line(), cmp.Or(source, field))
		return
	}
	name := target.(*ast.IdentExpr)
	switch v := l.proto.Chunk.Var(name); {
	case v == nil:
		l.store(&evaluated{operand: constant(l.proto.Globals.Value())}, &ast.StringExpr{Value: name.Value}, value, name.Line(), nil)
	case v.Shared():
		cell, stored := l.register(l.capture(v)), l.register(l.value(value, anywhere))
		l.at(name)
		l.emit(ir.Instr{Op: ir.SetShared, A: cell, C: stored}, name)
	default:
		j := l.vars[v].join
		l.merge(j, l.value(value, j.register))
	}
}

// assignment evaluates every table, key and value before it stores anything,
// and then stores from right to left, as Lua does.
func (l *lowering) assignment(s *ast.AssignStmt) {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		l.assign(s.Lhs[0], s.Rhs[0], nil)
		return
	}
	hold := func(e ast.Expr) ast.Expr {
		v := l.local(e)
		if v != nil && !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool { return l.local(target) == v }) {
			return e
		}
		return &evaluated{operand: l.pin(l.value(e, anywhere))}
	}
	targets := slices.Clone(s.Lhs)
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			pinned := *field
			pinned.Object = hold(field.Object)
			pinned.Key = hold(field.Key)
			targets[i] = &pinned
		}
	}
	values, _ := l.list(s.Rhs, len(targets))
	for i := range values {
		values[i] = l.pin(values[i])
	}
	for i, target := range slices.Backward(targets) {
		source, _ := s.Lhs[i].(*ast.AttrGetExpr)
		l.assign(target, &evaluated{operand: values[i]}, source)
	}
}
