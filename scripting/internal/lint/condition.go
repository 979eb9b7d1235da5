package lint

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// test is expression for a condition, which is how a script asks whether something is there.
func (c *checker) test(e ast.Expr) value {
	v := c.expression(e)
	c.noteTest(v)
	return v
}

func (c *checker) noteTest(v value) {
	if missing, ok := v.(absent); ok {
		c.tested[missing.path] = true
	}
}

// noteNonNilUse notes a use of a value that fails if it is nil.
func (c *checker) noteNonNilUse(v value) {
	if missing, ok := v.(absent); ok && missing.finding != nil {
		c.add(missing.finding)
	}
}

func (c *checker) logical(e *ast.LogicalOpExpr) value {
	left, isOr := c.test(e.Lhs), e.Operator == "or"
	holds, known := outcome(left)
	if known && holds == isOr {
		return left
	}
	right := c.test(e.Rhs)
	switch {
	case known:
		return right
	case isOr:
		return join(left, right)
	case right == truth(true):
		return nil
	}
	return right
}

func (c *checker) comparison(e *ast.RelationalOpExpr) value {
	left, right := c.expression(e.Lhs), c.expression(e.Rhs)
	if e.Operator != "==" && e.Operator != "~=" {
		c.noteNonNilUse(left)
		c.noteNonNilUse(right)
		return nil
	}
	equal, known := c.equal(left, right, e.Rhs)
	if !known {
		equal, known = c.equal(right, left, e.Lhs)
	}
	if _, isText := left.(text); isText {
		c.guessVariable(e.Lhs)
	}
	if !known {
		return nil
	}
	return truth(equal == (e.Operator == "=="))
}

// equal checks what a value is compared with, and returns the outcome if that is known.
func (c *checker) equal(v, other value, source ast.Expr) (equal, known bool) {
	names, _ := other.(text)
	written, isString := source.(*ast.StringExpr)
	switch v := v.(type) {
	case absent:
		c.noteTest(v)
		_, isNil := source.(*ast.NilExpr)
		return true, isNil
	case absentType:
		return isString && written.Value == "nil", isString
	case enum:
		c.checkEnum(v, names)
	case *datum:
		if isString {
			c.checkDataEnum(v, written)
		}
	case typeName:
		return false, isString && !c.checkTypeName(written)
	}
	return false, false
}

// guessVariable makes a guess of a variable that the script examines, since what
// follows may be meant for only some of its values.
func (c *checker) guessVariable(e ast.Expr) {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := c.file.chunk.Var(name); v != nil {
			c.vars[v] = asGuess(c.vars[v])
		}
	}
}

// handlesAbsentMod reports whether a method is for an event of a mod that is not loaded.
func (c *checker) handlesAbsentMod(method string) bool {
	event, isHandler := strings.CutPrefix(method, "on_")
	sender, _, qualified := strings.Cut(event, ":")
	if !isHandler || !qualified || c.mods[sender] != nil {
		return false
	}
	c.open[c.file.Mod] = true
	return true
}
