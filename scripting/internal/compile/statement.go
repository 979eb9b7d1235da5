package compile

import (
	"math"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

func (c *compiler) block(statements []ast.Stmt) []value {
	scope := c.frame.scope
	for _, s := range statements {
		if c.path.Never() {
			break
		}
		c.visit(s)
		c.statement(s)
	}
	c.frame.scope = scope
	return nil
}

func (c *compiler) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		c.declaration(s)
	case *ast.AssignStmt:
		c.assignment(s)
	case *ast.FuncCallStmt:
		c.multiple(s.Expr)
	case *ast.DoBlockStmt:
		c.block(s.Stmts)
	case *ast.IfStmt:
		c.branch(c.where(c.single(s.Condition), option.isTruthy),
			func() []value { return c.block(s.Then) }, func() []value { return c.block(s.Else) })
	case *ast.NumberForStmt:
		c.numericFor(s)
	case *ast.ReturnStmt:
		c.depart(&c.frame.returns, c.list(s.Exprs))
	case *ast.BreakStmt:
		c.depart(c.frame.breaks, nil)
	case *ast.WhileStmt:
		c.refuse("has a while loop")
	case *ast.RepeatStmt:
		c.refuse("has a repeat loop")
	case *ast.GenericForStmt:
		c.refuse("has a for-in loop")
	default:
		c.refuse("defines a function that is not local")
	}
}

func (c *compiler) declaration(s *ast.LocalAssignStmt) {
	// A last line marks "local function", whose name is in scope in its own body.
	if s.LastLine() != 0 {
		c.declare(s.Names[0], nil)
		v := c.frame.scope
		v.value = c.single(s.Exprs[0])
		v.initial = v.value
		return
	}
	values := c.list(s.Exprs)
	for i, name := range s.Names {
		c.declare(name, c.nth(values, i))
	}
}

// assignment evaluates every target and value first, then stores from right to left.
func (c *compiler) assignment(s *ast.AssignStmt) {
	stores := make([]func(value), len(s.Lhs))
	for i, target := range s.Lhs {
		switch target := target.(type) {
		case *ast.AttrGetExpr:
			object, key := c.single(target.Object), c.single(target.Key)
			stores[i] = func(v value) {
				c.visit(target)
				c.store(object, key, v, spell(target))
			}
		case *ast.IdentExpr:
			// Lua reads a local late, so a callee that assigned one could change an
			// operand that looks evaluated already.
			local := c.local(target.Value)
			if local == nil || local.owner != c.frame {
				c.refuse("assigns to %s, which is not one of the function's own locals", target.Value)
			}
			stores[i] = func(v value) { c.set(local, v) }
		}
	}
	values := c.list(s.Rhs)
	for i, store := range slices.Backward(stores) {
		store(c.nth(values, i))
	}
}

func (c *compiler) numericFor(s *ast.NumberForStmt) {
	bound := func(e ast.Expr) float64 {
		if e == nil {
			return 1
		}
		n, ok := c.toNumber(c.single(e), "has a for loop over %s").Const()
		if !ok || math.IsNaN(n) {
			c.refuse("has a for loop whose bounds are not constants")
		}
		return n
	}
	first, limit, step := bound(s.Init), bound(s.Limit), bound(s.Step)

	f, entry := c.frame, c.path
	scope, outer, returns := f.scope, f.breaks, len(f.returns)
	var breaks []strand
	f.breaks = &breaks
	// The interpreter steps back once before it starts, and that can round.
	for i, count := first-step+step, 1; step > 0 && i <= limit || step <= 0 && i >= limit; i, count = i+step, count+1 {
		if c.visit(s); count > maxIterations {
			c.refuse("has a for loop of more than %d rounds", maxIterations)
		}
		c.declare(s.Name, c.number(c.Const(i)))
		c.block(s.Stmts)
		if f.scope = scope; c.path.Never() {
			break
		}
	}
	f.breaks = outer
	if c.arrive(breaks); len(f.returns) == returns {
		c.path = entry
	}
}
