package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// Three kinds of expression exist only in the compiler.
type (
	// held is a value that is already in a register.
	held struct {
		ast.ExprBase
		register int
		source   ast.Expr
	}
	// literal is any constant.
	literal struct {
		ast.ExprBase
		value lua.LValue
	}
	// named is a function that stack traces should call by a name.
	named struct {
		*ast.FunctionExpr
		name string
	}
)

var arithmetic = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV}

// fold returns the value of a constant expression, or nil.
func (f *function) fold(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *literal:
		return e.value
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		n, _ := number.Parse(e.Value)
		return lua.LNumber(n)
	case *ast.UnaryMinusOpExpr:
		if n, ok := f.fold(e.Expr).(lua.LNumber); ok {
			return lua.LNumber(number.Unsigned(float64(-n)))
		}
	case *ast.ArithmeticOpExpr:
		v, seen := f.folded[e]
		if !seen {
			a, leftOK := f.fold(e.Lhs).(lua.LNumber)
			b, rightOK := f.fold(e.Rhs).(lua.LNumber)
			if leftOK && rightOK {
				v = lua.LNumber(number.Arith(e.Operator[0], float64(a), float64(b)))
			}
			f.folded[e] = v
		}
		return v
	}
	return nil
}

// push evaluates e into a new register.
func (f *function) push(e ast.Expr) int {
	r := f.free
	f.evaluate(e, r)
	f.reserve(1)
	return r
}

// inRegister returns where e can be read without evaluating anything.
func (f *function) inRegister(e ast.Expr) (int, bool) {
	if h, ok := e.(*held); ok {
		return h.register, true
	}
	return f.register(e)
}

// anyRegister evaluates e, unless it is in a register already.
func (f *function) anyRegister(e ast.Expr) int {
	if r, ok := f.inRegister(e); ok {
		return r
	}
	return f.push(e)
}

// operand evaluates e as a B or C operand.
func (f *function) operand(e ast.Expr) int {
	if v := f.fold(e); v != nil {
		return f.constantOperand(v)
	}
	return f.anyRegister(e)
}

// evaluate puts the first value of e in register to, which is a local or the
// first free register. It leaves no temporaries.
func (f *function) evaluate(e ast.Expr, to int) {
	base := f.free
	if line := e.Line(); line > 0 {
		f.line = line
	}
	if v := f.fold(e); v != nil {
		f.emit(lua.OP_LOADK, to, f.constant(v), 0)
		return
	}
	if !f.direct(e, to) {
		f.stacked(e)
		f.move(to, base)
	}
	f.free = base
}

// direct compiles an expression that writes its result only when it has read
// everything else, and reports whether e is one.
func (f *function) direct(e ast.Expr, to int) bool {
	if f.fusedValue(e, to) {
		return true
	}
	switch e := e.(type) {
	case *held:
		f.move(to, e.register)
	case *ast.IdentExpr:
		f.variable(e, to)
	case *ast.FunctionExpr:
		f.closure(e, "anonymous function", to)
	case named:
		f.closure(e.FunctionExpr, e.name, to)
	case *ast.AttrGetExpr:
		op := lua.OP_GETTABLE
		if _, ok := e.Key.(*ast.StringExpr); ok {
			op = lua.OP_GETTABLEKS
		}
		object, key := f.anyRegister(e.Object), f.operand(e.Key)
		f.line = e.Line()
		f.emit(op, to, object, key, e.Object)
	case *ast.ArithmeticOpExpr:
		op, native := arithmetic[e.Operator]
		if !native {
			return false
		}
		left, right := f.operand(e.Lhs), f.operand(e.Rhs)
		f.line = e.Line()
		f.emit(op, to, left, right, e.Lhs, e.Rhs)
	case *ast.UnaryNotOpExpr:
		f.emit(lua.OP_NOT, to, f.anyRegister(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := f.branch(e, true)
		f.emit(lua.OP_LOADBOOL, to, 0, 1)
		f.land(holds...)
		f.emit(lua.OP_LOADBOOL, to, 1, 0)
	default:
		return false
	}
	return true
}

// stacked compiles the other expressions, which build their result in the first
// free register.
func (f *function) stacked(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.several(e, 1)
	case *ast.TableExpr:
		f.constructor(e)
	case *ast.LogicalOpExpr:
		r := f.push(e.Lhs)
		decided := f.test(r, e.Operator == "or")
		f.free = r
		f.push(e.Rhs)
		f.land(decided)
	case *ast.ArithmeticOpExpr:
		op := Modulo
		if e.Operator == "^" {
			op = Power
		}
		f.intrinsic(op, e.Line(), 1, e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		f.intrinsic(Negate, e.Line(), 1, e.Expr)
	case *ast.UnaryLenOpExpr:
		f.intrinsic(Length, e.Line(), 1, e.Expr)
	case *ast.StringConcatOpExpr:
		f.concat(e)
	}
}

// test emits a jump that is taken when the truth of register r is want.
func (f *function) test(r int, want bool) int {
	f.emit(lua.OP_TEST, r, 0, bit(want))
	return f.jump()
}

// branch returns jumps that are taken when the truth of e is want. Otherwise
// control falls through.
func (f *function) branch(e ast.Expr, want bool) []int {
	base := f.free
	defer func() { f.free = base }()
	if v := f.fold(e); v != nil {
		if lua.LVAsBool(v) == want {
			return []int{f.jump()}
		}
		return nil
	}
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return f.branch(e.Expr, !want)
	case *ast.LogicalOpExpr:
		decisive := e.Operator == "or"
		early, late := f.branch(e.Lhs, decisive), f.branch(e.Rhs, want)
		if decisive == want {
			return append(early, late...)
		}
		f.land(early...)
		return late
	case *ast.RelationalOpExpr:
		left, right := f.operand(e.Lhs), f.operand(e.Rhs)
		f.line = e.Line()
		switch e.Operator {
		case "==":
			f.emit(lua.OP_EQ, bit(want), left, right)
		case "~=":
			f.emit(lua.OP_EQ, bit(!want), left, right)
		case "<":
			f.emit(lua.OP_LT, bit(want), left, right)
		case "<=":
			f.emit(lua.OP_LE, bit(want), left, right)
		case ">":
			f.emit(lua.OP_LT, bit(want), right, left)
		case ">=":
			f.emit(lua.OP_LE, bit(want), right, left)
		}
		return []int{f.jump()}
	}
	return []int{f.test(f.anyRegister(e), want)}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
