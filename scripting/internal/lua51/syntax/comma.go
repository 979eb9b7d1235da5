package syntax

import "github.com/yuin/gopher-lua/ast"

// atDecimalComma reports whether the token is a comma with a digit on each side.
func (p *parser) atDecimalComma() bool {
	return p.is(",") && p.previous.kind == numeral && isDigit(p.scanner.peek(-2)) && isDigit(p.scanner.peek(0))
}

func (t token) failDecimalComma() {
	t.fail("a number cannot hold a decimal comma or a thousands separator", "write 1.5 or 1000; if these are two values, put a space after the comma")
}

// assigned parses the values for some variables. Lua would drop the 5 of x = 1,5
// without a word.
func (p *parser) assigned(variables int) []ast.Expr {
	var suspect token
	list := []ast.Expr{p.expression()}
	for p.is(",") {
		if p.atDecimalComma() && suspect.line == 0 {
			suspect = p.token
		}
		p.advance()
		list = append(list, p.expression())
	}
	if len(list) > variables && suspect.line > 0 {
		suspect.failDecimalComma()
	}
	return list
}
