package syntax

import "github.com/yuin/gopher-lua/ast"

func (p *parser) atBlockEnd() bool {
	return p.token.kind == endOfFile || p.is("end") || p.is("else") || p.is("elseif") || p.is("until")
}

func (p *parser) block() []ast.Stmt {
	p.descend()
	var block []ast.Stmt
	for !p.atBlockEnd() {
		first, last := p.token, p.is("return") || p.is("break")
		block = append(block, at(first.line, p.statement()))
		p.accept(";")
		if last {
			if !p.atBlockEnd() {
				p.unexpected("the block to end after "+first.String(), "nothing may follow it in its block; is an 'end' missing?")
			}
			break
		}
	}
	p.depth--
	return block
}

func (p *parser) statement() ast.Stmt {
	switch {
	case p.is("if"):
		return p.ifStatement()
	case p.is("for"):
		return p.forStatement()
	case p.is("function"):
		return p.functionStatement()
	case p.accept("local"):
		return p.localStatement()
	case p.is("do"):
		o := p.open()
		s := &ast.DoBlockStmt{Stmts: p.block()}
		s.SetLastLine(p.close("end", o))
		return s
	case p.is("while"):
		o := p.open()
		s := &ast.WhileStmt{Condition: p.expression()}
		s.Stmts = p.doBody(s, o)
		return s
	case p.is("repeat"):
		o := p.open()
		s := &ast.RepeatStmt{Stmts: p.loopBody()}
		s.SetLastLine(p.close("until", o))
		s.Condition = p.expression()
		return s
	case p.accept("return"):
		if p.atBlockEnd() || p.is(";") {
			return &ast.ReturnStmt{}
		}
		return &ast.ReturnStmt{Exprs: p.expressions()}
	case p.accept("break"):
		if p.loops == 0 {
			p.previous.fail("'break' is not inside a loop", "")
		}
		return &ast.BreakStmt{}
	case p.token.kind != identifier && !p.is("("):
		p.unexpected("a statement", "")
	}
	return p.assignmentOrCall()
}

func (p *parser) loopBody() []ast.Stmt {
	p.loops++
	body := p.block()
	p.loops--
	return body
}

func (p *parser) doBody(loop ast.Stmt, o opener) []ast.Stmt {
	p.expect("do")
	body := p.loopBody()
	loop.SetLastLine(p.close("end", o))
	return body
}

func (p *parser) ifStatement() ast.Stmt {
	branch := func() *ast.IfStmt {
		s := at(p.previous.line, &ast.IfStmt{})
		s.Condition = p.expression()
		p.expect("then")
		s.Then = p.block()
		return s
	}
	o := p.open()
	first := branch()
	last := first
	for p.accept("elseif") {
		next := branch()
		last.Else, last = []ast.Stmt{next}, next
	}
	if p.accept("else") {
		last.Else = p.block()
	}
	first.SetLastLine(p.close("end", o))
	return first
}

func (p *parser) forStatement() ast.Stmt {
	o := p.open()
	names := p.names()
	if len(names) == 1 && p.accept("=") {
		s := &ast.NumberForStmt{Name: names[0], Init: p.expression()}
		p.expect(",")
		s.Limit = p.expression()
		if p.accept(",") {
			s.Step = p.expression()
		}
		s.Stmts = p.doBody(s, o)
		return s
	}
	p.expect("in")
	s := &ast.GenericForStmt{Names: names, Exprs: p.expressions()}
	s.Stmts = p.doBody(s, o)
	return s
}

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) functionStatement() ast.Stmt {
	o := p.open()
	var target ast.Expr = at(o.line, &ast.IdentExpr{Value: p.name()})
	for links := 1; p.accept("."); links++ {
		p.checkChain(links)
		target = p.field(target)
	}
	s := &ast.FuncDefStmt{}
	if p.accept(":") {
		s.Name = &ast.FuncName{Receiver: target, Method: p.name()}
		s.Func = p.functionBody(o, "self")
	} else {
		s.Name = &ast.FuncName{Func: target}
		s.Func = p.functionBody(o)
	}
	s.SetLastLine(s.Func.LastLine())
	return s
}

func (p *parser) localStatement() ast.Stmt {
	if p.is("function") {
		o := p.open()
		s := &ast.LocalAssignStmt{Names: []string{p.name()}}
		s.Exprs = []ast.Expr{p.functionBody(o)}
		s.SetLastLine(s.Exprs[0].LastLine())
		return s
	}
	s := &ast.LocalAssignStmt{Names: p.names()}
	if p.accept("=") {
		s.Exprs = p.assigned(len(s.Names))
	}
	return s
}

func (p *parser) assignmentOrCall() ast.Stmt {
	first := p.token
	e := p.suffixed()
	if call, ok := e.(*ast.FuncCallExpr); ok && !call.AdjustRet {
		return &ast.FuncCallStmt{Expr: call}
	}
	if !p.is("=") && !p.is(",") {
		switch first.text {
		case "goto":
			first.fail("'goto' is not supported", noGoto)
		case "continue":
			first.fail("Lua has no 'continue'", "put the rest of the loop's body inside an if")
		}
		first.fail("this is not a statement: expected '=' or a call, found "+p.token.String(), "")
	}
	s := &ast.AssignStmt{Lhs: []ast.Expr{p.target(first, e)}}
	for p.accept(",") {
		first = p.token
		s.Lhs = append(s.Lhs, p.target(first, p.suffixed()))
	}
	p.expect("=")
	s.Rhs = p.assigned(len(s.Lhs))
	return s
}

// target checks that e, which has just been parsed, can be assigned to.
func (p *parser) target(first token, e ast.Expr) ast.Expr {
	if _, isCall := e.(*ast.FuncCallExpr); isCall || p.previous.text == ")" {
		first.fail("only a variable or a field can be assigned to", "")
	}
	return e
}
