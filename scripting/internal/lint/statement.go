package lint

import "github.com/yuin/gopher-lua/ast"

// block walks statements, and reports whether control is sure to leave before their end.
func (c *checker) block(statements []ast.Stmt) (leaves bool) {
	for _, s := range statements {
		if c.statement(s) {
			return true
		}
	}
	return false
}

func (c *checker) statement(s ast.Stmt) (leaves bool) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		c.local(s)
	case *ast.AssignStmt, *ast.FuncDefStmt:
		c.assign(assignment(s))
	case *ast.FuncCallStmt:
		c.expression(s.Expr)
	case *ast.DoBlockStmt:
		c.block(s.Stmts)
	case *ast.IfStmt:
		return c.branch(s)
	case *ast.WhileStmt:
		if holds, known := outcome(c.test(s.Condition)); holds || !known {
			c.block(s.Stmts)
		}
	case *ast.RepeatStmt:
		c.block(s.Stmts)
		c.test(s.Condition)
	case *ast.NumberForStmt:
		c.expressions([]ast.Expr{s.Init, s.Limit, s.Step})
		c.block(s.Stmts)
	case *ast.GenericForStmt:
		next, _ := c.expressions(s.Exprs)[0].(iterator)
		c.bind(c.file.chunk.Declared(s), []value{next.first, next.second})
		c.block(s.Stmts)
	case *ast.ReturnStmt:
		if result, ok := at(c.expressions(s.Exprs), 0).(*table); ok {
			c.guessFields(result)
		}
		return true
	case *ast.BreakStmt:
		return true
	}
	return false
}

// branch passes over the side of an if that this game cannot take.
func (c *checker) branch(s *ast.IfStmt) (leaves bool) {
	switch holds, known := outcome(c.test(s.Condition)); {
	case !known:
		c.block(s.Then)
		c.block(s.Else)
		return false
	case holds:
		return c.block(s.Then)
	default:
		return c.block(s.Else)
	}
}

func (c *checker) local(s *ast.LocalAssignStmt) {
	vars, values := c.file.chunk.Declared(s), make([]value, len(s.Exprs))
	for i, e := range s.Exprs {
		if fn, ok := e.(*ast.FunctionExpr); ok && i < len(vars) && !vars[i].Assigned {
			h := &helper{node: fn, protected: c.protected}
			c.helpers, values[i] = append(c.helpers, h), h
		} else {
			values[i] = c.expression(e)
		}
	}
	c.bind(vars, values)
}

func (c *checker) assign(targets, sources []ast.Expr) {
	if _, key := keyOf(targets[0]); key != nil && len(targets) == 1 && c.handlesAbsentMod(key.Value) {
		return
	}
	values := c.expressions(sources)
	for i, target := range targets {
		object, key := keyOf(target)
		if key == nil {
			c.expression(target)
			continue
		}
		stored := entry{key, at(sources, i), at(values, i)}
		switch holder := c.expression(object).(type) {
		case component:
			c.accesses.note(holder, key, c.accesses.writes)
			c.storeField(holder, stored)
		case entity:
			c.assignToEntity(holder, key)
		case absent:
			c.noteNonNilUse(holder)
		case stranger:
			c.guessMisspeltComponent(holder, key.Value)
		default:
			noteKey(stored)
		}
	}
}
