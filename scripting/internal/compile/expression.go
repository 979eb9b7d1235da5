package compile

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

var operators = map[string]wide.Op{"+": wide.Add, "-": wide.Sub, "*": wide.Mul, "/": wide.Div, "^": wide.Pow}

// list evaluates expressions, of which the last may give any number of values.
func (c *compiler) list(expressions []ast.Expr) []value {
	var values []value
	for i, e := range expressions {
		if i == len(expressions)-1 {
			return append(values, c.multiple(e)...)
		}
		values = append(values, c.single(e))
	}
	return nil
}

func (c *compiler) multiple(e ast.Expr) []value {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		if !e.AdjustRet {
			return c.callExpression(e)
		}
	case *ast.Comma3Expr:
		if !e.AdjustRet {
			return c.frame.extra
		}
	}
	return []value{c.single(e)}
}

func (c *compiler) single(e ast.Expr) value {
	c.visit(e)
	switch e := e.(type) {
	case *ast.NilExpr:
		return c.constant(lua.LNil)
	case *ast.TrueExpr:
		return c.constant(lua.LTrue)
	case *ast.FalseExpr:
		return c.constant(lua.LFalse)
	case *ast.StringExpr:
		return c.constant(lua.LString(e.Value))
	case *ast.NumberExpr:
		n, _ := lua51.ParseNumber(e.Value)
		return c.number(c.Const(n))
	case *ast.IdentExpr:
		return c.identifier(e.Value)
	case *ast.AttrGetExpr:
		return c.index(c.single(e.Object), c.single(e.Key), spell(e))
	case *ast.FuncCallExpr:
		return c.nth(c.callExpression(e), 0)
	case *ast.Comma3Expr:
		return c.nth(c.frame.extra, 0)
	case *ast.FunctionExpr:
		return c.just(variant{kind: closure, closure: &function{e, c.frame.file, c.frame.scope, c.frame.loaded}})
	case *ast.LogicalOpExpr:
		return c.logical(e)
	case *ast.RelationalOpExpr:
		return c.boolean(c.relation(e.Operator, c.single(e.Lhs), c.single(e.Rhs)))
	case *ast.ArithmeticOpExpr:
		return c.arithmetic(e.Operator, c.single(e.Lhs), c.single(e.Rhs))
	case *ast.UnaryMinusOpExpr:
		return c.number(c.Unary(wide.Neg, c.toNumber(c.single(e.Expr), "negates %s")))
	case *ast.UnaryNotOpExpr:
		return c.boolean(c.where(c.single(e.Expr), option.isFalsy))
	case *ast.UnaryLenOpExpr:
		return c.length(c.single(e.Expr))
	case *ast.TableExpr:
		c.refuse("makes a table")
	}
	c.refuse("joins strings")
	return nil
}

func (c *compiler) identifier(name string) value {
	if local := c.local(name); local != nil {
		return local.value
	}
	if v, ok := c.VM.Upvalue(c.frame.loaded, name); ok {
		return c.constant(v)
	}
	return c.lookUp(c.frame.loaded.Env, lua.LString(name), name)
}

func (c *compiler) logical(e *ast.LogicalOpExpr) value {
	left, decides := c.single(e.Lhs), option.isTruthy
	if e.Operator == "and" {
		decides = option.isFalsy
	}
	return c.nth(c.branch(c.Not(c.where(left, decides)),
		func() []value { return []value{c.single(e.Rhs)} },
		func() []value { return []value{c.keep(left, decides)} }), 0)
}

func (c *compiler) arithmetic(operator string, left, right value) value {
	x, y := c.toNumber(left, "does arithmetic on %s"), c.toNumber(right, "does arithmetic on %s")
	if operator == "%" {
		quotient := c.Unary(wide.Floor, c.Binary(wide.Div, x, y))
		return c.number(c.Binary(wide.Sub, x, c.Binary(wide.Mul, quotient, y)))
	}
	return c.number(c.Binary(operators[operator], x, y))
}

func (c *compiler) relation(operator string, left, right value) wide.Mask {
	switch operator {
	case "==":
		return c.equal(left, right)
	case "~=":
		return c.Not(c.equal(left, right))
	}
	x, y := c.toNumber(left, "compares %s by order"), c.toNumber(right, "compares %s by order")
	if operator[0] == '>' {
		x, y = y, x
	}
	if len(operator) == 2 {
		return c.LessEq(x, y)
	}
	return c.Less(x, y)
}

func (c *compiler) equal(left, right value) wide.Mask {
	same := c.Truth(false)
	for _, a := range left {
		for _, b := range right {
			if m := c.equalOptions(a, b); !m.Never() {
				same = c.Or(same, c.And(c.And(a.when, b.when), m))
			}
		}
		c.steps += len(right) / 16
		c.checkSize()
	}
	return same
}

func (c *compiler) equalOptions(a, b option) wide.Mask {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case b.kind == stateString && a.isString():
		return c.Equal(c.input(b.probe.equals(a.constant.String())), c.Const(1))
	case a.kind == stateString:
		if b.kind == stateString {
			return c.Equal(c.input(a.probe.same(b.probe)), c.Const(1))
		}
	case a.isEntity() && b.isEntity() && (a.kind != self || b.kind != self):
		return c.Equal(c.handle(a), c.handle(b))
	case b.kind == stateString && a.kind == name, b.inState() && a.kind == b.kind:
		// Neither has a number to compare, so let the interpreter do it.
		c.Exit(c.And(c.path, c.And(a.when, b.when)))
		return c.unknown()
	case a.kind == b.kind && a.num != (wide.Num{}):
		return c.Equal(a.num, b.num)
	case b.kind == name && a.isString():
		return c.Equal(b.num, c.intern(a))
	case b.kind == known && a.constant != b.constant && c.metatable(a.constant) != nil && c.metatable(b.constant) != nil:
		c.refuse("compares tables that have metatables")
	}
	return c.Truth(a.variant == b.variant)
}

// unknown returns a mask that cannot be folded, so that both arms of a branch on it are checked.
func (c *compiler) unknown() wide.Mask {
	return c.Equal(c.input(reading{fmt.Sprint("unknown ", len(c.inputs)), func() float64 { return 0 }}), c.Const(1))
}

func (c *compiler) intern(o option) wide.Num {
	return c.Const(float64(c.App.Store().Intern(o.constant.String())))
}

func (c *compiler) length(v value) value {
	c.exclude(v, func(o option) bool { return o.kind == name || o.inState() }, "takes the length of %s")
	measurable := func(o option) bool { return o.kind == known && o.constant.Type() == lua.LTTable || o.isString() }
	return c.number(c.pack(c.only(v, measurable, "takes the length of %s"), func(o option) wide.Num {
		table, ok := o.constant.(*lua.LTable)
		if !ok {
			return c.Const(float64(len(o.constant.String())))
		}
		n := 0
		for lua51.RawGet(table, lua.LNumber(n+1)) != lua.LNil {
			n++
		}
		for key := range lua51.Entries(table) {
			if i, ok := key.(lua.LNumber); ok && i > lua.LNumber(n) {
				c.refuse("takes the length of a table with holes")
			}
		}
		c.steps += n / 16
		return c.Const(float64(n))
	}))
}

// spell writes a name or a chain of fields as the script does, for a refusal.
func spell(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return spell(e.Object) + "." + key.Value
		}
		return spell(e.Object) + "[…]"
	}
	return "(…)"
}
