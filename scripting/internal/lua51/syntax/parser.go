package syntax

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A parser descends recursively, and reports a fault by panicking with an *Error.
type parser struct {
	scanner  scanner
	token    token
	previous token
	lastLine int // where the previous token ended
	depth    int
	indent   int // column of the first token on the current line

	// Of the innermost function:
	variadic bool
	loops    int

	// misaligned is the first block whose 'end' is indented less than its
	// opening, which is the likeliest place for a missing 'end'.
	misaligned *opener
}

// An opener is a token that something must close.
type opener struct {
	token
	indent int
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}

func (p *parser) advance() token {
	p.previous, p.lastLine = p.token, p.scanner.line
	p.token = p.scanner.scan()
	if p.token.line != p.previous.line {
		p.indent = p.token.column
	}
	return p.previous
}

func (p *parser) lookAhead() token {
	s := p.scanner
	return s.scan()
}

func (p *parser) is(text string) bool { return p.token.kind == symbol && p.token.text == text }

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	hint := ""
	if p.is("=") && (text == "then" || text == "do") {
		hint = "write == to compare"
	}
	p.unexpected("'"+text+"'", hint)
}

func (p *parser) unexpected(wanted, hint string) {
	if p.atDecimalComma() {
		p.token.failDecimalComma()
	}
	place := p.token
	if place.kind == endOfFile && p.previous.line > 0 {
		place = p.previous
	}
	place.fail(fmt.Sprintf("expected %s, found %v", wanted, p.token), hint)
}

func (p *parser) name() string {
	if p.token.kind != identifier {
		hint := ""
		if p.token.kind == symbol && reserved[p.token.text] {
			hint = p.token.String() + " is a reserved word"
		}
		p.unexpected("a name", hint)
	}
	return p.advance().text
}

func (p *parser) open() opener {
	indent := p.indent
	return opener{p.advance(), indent}
}

// close consumes the token that ends what o began, and returns its line.
func (p *parser) close(text string, o opener) int {
	if p.is(text) {
		if text == "end" && p.indent < o.indent && p.misaligned == nil {
			p.misaligned = &o
		}
		return p.advance().line
	}
	hint := ""
	switch {
	case text == "end" && p.misaligned != nil:
		hint = fmt.Sprintf("going by the indentation, the %v on line %d lacks its 'end'", p.misaligned.token, p.misaligned.line)
	case text == "}" && p.token.kind != endOfFile:
		hint = "a comma may be missing before it"
	}
	p.unexpected(fmt.Sprintf("'%s' to close the %v on line %d", text, o.token, o.line), hint)
	return 0
}

func (p *parser) descend() {
	p.depth++
	if p.depth > limit.Nesting {
		p.token.fail(fmt.Sprintf("the code is nested more than %d levels deep", limit.Nesting), "move some of it into locals or functions")
	}
}

func (p *parser) checkChain(links int) {
	if links > limit.Chain {
		p.token.fail(fmt.Sprintf("the expression chains more than %d operations", limit.Chain), "split it into several statements")
	}
}
