package syntax

import "github.com/yuin/gopher-lua/ast"

// binding holds how tightly each binary operator holds its left and right operands.
var binding = map[string]struct{ left, right int }{
	"or": {1, 1}, "and": {2, 2},
	"<": {3, 3}, ">": {3, 3}, "<=": {3, 3}, ">=": {3, 3}, "==": {3, 3}, "~=": {3, 3},
	"..": {5, 4},
	"+":  {6, 6}, "-": {6, 6},
	"*": {7, 7}, "/": {7, 7}, "%": {7, 7},
	"^": {10, 9},
}

const unaryBinding = 8

func (p *parser) expressions() []ast.Expr {
	list := []ast.Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() ast.Expr { return p.tighterThan(0) }

func (p *parser) tighterThan(floor int) ast.Expr {
	p.descend()
	e := p.unary()
	for links := 1; p.token.kind == symbol && binding[p.token.text].left > floor; links++ {
		p.checkChain(links)
		operator := p.advance()
		e = at(operator.line, binary(operator.text, e, p.tighterThan(binding[operator.text].right)))
	}
	p.depth--
	return e
}

func binary(operator string, left, right ast.Expr) ast.Expr {
	switch operator {
	case "or", "and":
		return &ast.LogicalOpExpr{Operator: operator, Lhs: left, Rhs: right}
	case "<", ">", "<=", ">=", "==", "~=":
		return &ast.RelationalOpExpr{Operator: operator, Lhs: left, Rhs: right}
	case "..":
		return &ast.StringConcatOpExpr{Lhs: left, Rhs: right}
	}
	return &ast.ArithmeticOpExpr{Operator: operator, Lhs: left, Rhs: right}
}

func (p *parser) unary() ast.Expr {
	line := p.token.line
	switch {
	case p.accept("not"):
		return at(line, &ast.UnaryNotOpExpr{Expr: p.tighterThan(unaryBinding)})
	case p.accept("-"):
		return at(line, &ast.UnaryMinusOpExpr{Expr: p.tighterThan(unaryBinding)})
	case p.accept("#"):
		return at(line, &ast.UnaryLenOpExpr{Expr: p.tighterThan(unaryBinding)})
	case p.token.kind == numeral:
		return at(line, &ast.NumberExpr{Value: p.advance().text})
	case p.token.kind == quoted:
		return at(line, &ast.StringExpr{Value: p.advance().text})
	case p.accept("nil"):
		return at(line, &ast.NilExpr{})
	case p.accept("true"):
		return at(line, &ast.TrueExpr{})
	case p.accept("false"):
		return at(line, &ast.FalseExpr{})
	case p.accept("..."):
		if !p.variadic {
			p.previous.fail("cannot use '...' outside a vararg function", "add ... to the function's parameters")
		}
		return at(line, &ast.Comma3Expr{})
	case p.is("{"):
		return p.constructor()
	case p.is("function"):
		return p.functionBody(p.open())
	}
	return p.suffixed()
}

func (p *parser) primary() ast.Expr {
	if t := p.token; t.kind == identifier {
		return at(t.line, &ast.IdentExpr{Value: p.advance().text})
	}
	if !p.is("(") {
		p.unexpected("an expression", "")
	}
	o := p.open()
	e := p.expression()
	p.close(")", o)
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

func (p *parser) suffixed() ast.Expr {
	e := p.primary()
	for links := 0; ; links++ {
		p.checkChain(links)
		switch {
		case p.accept("."):
			e = p.field(e)
		case p.is("["):
			o := p.open()
			e = at(o.line, &ast.AttrGetExpr{Object: e, Key: p.expression()})
			p.close("]", o)
		case p.accept(":"):
			e = p.arguments(&ast.FuncCallExpr{Receiver: e, Method: p.name()})
		case p.is("("), p.is("{"), p.token.kind == quoted:
			e = p.arguments(&ast.FuncCallExpr{Func: e})
		default:
			return e
		}
	}
}

func (p *parser) key() ast.Expr {
	line := p.token.line
	return at(line, &ast.StringExpr{Value: p.name()})
}

func (p *parser) field(object ast.Expr) ast.Expr {
	key := p.key()
	return at(key.Line(), &ast.AttrGetExpr{Object: object, Key: key})
}

func (p *parser) arguments(call *ast.FuncCallExpr) ast.Expr {
	call.SetLine(p.token.line)
	switch {
	case p.is("{"), p.token.kind == quoted:
		call.Args = []ast.Expr{p.unary()}
	case p.is("("):
		if p.token.line != p.lastLine {
			p.token.fail("ambiguous syntax: this '(' could be a call or a new statement",
				"move it to the line above, or end that line with ';'")
		}
		o := p.open()
		if !p.is(")") {
			call.Args = p.expressions()
		}
		p.close(")", o)
	default:
		p.unexpected("the arguments of '"+call.Method+"'", "':' calls a method; '.' reads a field")
	}
	return call
}

func (p *parser) constructor() ast.Expr {
	o := p.open()
	table := at(o.line, &ast.TableExpr{})
	for !p.is("}") {
		field := &ast.Field{}
		if p.is("[") {
			bracket := p.open()
			field.Key = p.expression()
			p.close("]", bracket)
			p.expect("=")
		} else if p.token.kind == identifier {
			if next := p.lookAhead(); next.kind == symbol && next.text == "=" {
				field.Key = p.key()
				p.advance()
			}
		}
		field.Value = p.expression()
		table.Fields = append(table.Fields, field)
		if field.Key != nil && p.atDecimalComma() {
			p.token.failDecimalComma()
		}
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	table.SetLastLine(p.close("}", o))
	return table
}

func (p *parser) functionBody(o opener, implicit ...string) *ast.FunctionExpr {
	parameters := &ast.ParList{Names: implicit}
	p.expect("(")
	for more := !p.is(")"); more; more = !parameters.HasVargs && p.accept(",") {
		parameters.HasVargs = p.accept("...")
		if !parameters.HasVargs {
			parameters.Names = append(parameters.Names, p.name())
		}
	}
	p.expect(")")

	variadic, loops := p.variadic, p.loops
	p.variadic, p.loops = parameters.HasVargs, 0
	function := at(o.line, &ast.FunctionExpr{ParList: parameters, Stmts: p.block()})
	p.variadic, p.loops = variadic, loops
	function.SetLastLine(p.close("end", o))
	return function
}
