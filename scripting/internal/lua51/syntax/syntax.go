// Package syntax parses Lua 5.1 into gopher-lua's syntax tree.
//
// gopher-lua's own parser misreads some numerals and comments, has no bound on
// depth, and cannot say what it expected. The trees built here have the same
// shapes as its trees, with three refinements:
//
//   - A method has "self" first among its parameters.
//   - An operator, index or call carries the line of its own token, not that of
//     its left operand.
//   - There are no goto or label statements.
//
// As in gopher-lua, "local function f" differs from "local f = function" only
// in that the statement's LastLine is set.
package syntax

import (
	"bytes"
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Error is a fault in source text. Column counts bytes from 1, and is 0 when
// the fault has no single token.
type Error struct {
	Line, Column  int
	Message, Hint string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Catch turns a panic with an *Error into a result. It must be deferred.
func Catch(result **Error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*result = r
	default:
		panic(r)
	}
}

// Parse returns a chunk as the body of a function that takes "...".
func Parse(src []byte) (chunk *ast.FunctionExpr, err *Error) {
	defer Catch(&err)
	if start := (token{line: 1, column: 1}); len(src) > limit.SourceBytes {
		start.fail(fmt.Sprintf("the file is larger than %d MB", limit.SourceBytes>>20), "split it, and load the parts with require")
	} else if bytes.HasPrefix(src, []byte("\x1bLua")) {
		start.fail("the file is precompiled Lua", "ship the source text instead")
	}
	p := &parser{scanner: newScanner(string(src)), variadic: true}
	p.advance()
	body := p.block()
	if p.token.kind != endOfFile {
		hint := ""
		if p.is("end") {
			hint = "this 'end' has no block to close"
		}
		p.unexpected("the end of the file", hint)
	}
	chunk = &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: body}
	chunk.SetLastLine(p.token.line)
	return chunk, nil
}
