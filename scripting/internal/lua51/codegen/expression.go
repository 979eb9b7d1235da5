package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// Two kinds of expression exist only in the compiler.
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
)

// sourceOf returns the expression that the script wrote for e.
func sourceOf(e ast.Expr) ast.Expr {
	if h, ok := e.(*held); ok {
		return h.source
	}
	return e
}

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
		return f.runtime.String(e.Value)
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

// anyRegister evaluates e, unless it is in a register already.
func (f *function) anyRegister(e ast.Expr) int {
	if h, ok := e.(*held); ok {
		return h.register
	}
	if v := f.local(e); v != nil && !v.Shared() {
		return f.registerOf(v)
	}
	return f.push(e)
}

// operands evaluates the B and C operands of one instruction. Lua reads a local when the
// instruction runs, and so sees what a later operand has assigned to it.
func (f *function) operands(list ...ast.Expr) []int {
	operands := make([]int, len(list))
	for _, locals := range [...]bool{false, true} {
		for i, e := range list {
			if locals != (f.local(e) != nil) {
				continue
			}
			if v := f.fold(e); v != nil {
				operands[i] = f.constantOperand(v)
			} else {
				operands[i] = f.anyRegister(e)
			}
		}
	}
	return operands
}

// inAnyRegister is for an operand that may not be a constant.
func (f *function) inAnyRegister(operand int) int {
	if operand&constantBit != 0 {
		return f.pushConstant(f.constants[operand&^constantBit])
	}
	return operand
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
		f.toNextRegister(e)
		f.move(to, base)
	}
	f.free = base
}

// direct compiles an expression that writes its result only when it has read
// everything else, and reports whether e is one.
func (f *function) direct(e ast.Expr, to int) bool {
	switch e := e.(type) {
	case *held:
		f.move(to, e.register)
	case *ast.IdentExpr:
		f.variable(e, to)
	case *ast.AttrGetExpr:
		operands := f.operands(e.Object, e.Key)
		object := f.inAnyRegister(operands[0])
		f.line = e.Line()
		f.emit(lua.OP_GETTABLE, to, object, operands[1], e.Object, e)
	case *ast.UnaryLenOpExpr:
		operand := f.anyRegister(e.Expr)
		f.line = e.Line()
		f.emit(lua.OP_LEN, to, operand, 0, e.Expr)
	case *ast.ArithmeticOpExpr:
		op, native := arithmetic[e.Operator]
		if !native {
			return false
		}
		operands := f.operands(e.Lhs, e.Rhs)
		f.line = e.Line()
		f.emit(op, to, operands[0], operands[1], e.Lhs, e.Rhs)
	case *ast.UnaryNotOpExpr:
		f.emit(lua.OP_NOT, to, f.anyRegister(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := f.branch(e, true)
		f.emit(lua.OP_LOADBOOL, to, 0, 1)
		f.patchToHere(holds...)
		f.emit(lua.OP_LOADBOOL, to, 1, 0)
	default:
		return false
	}
	return true
}

// toNextRegister compiles the other expressions, which build their result in the first
// free register.
func (f *function) toNextRegister(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.pushResults(e, 1)
	case *ast.TableExpr:
		f.constructor(e)
	case *ast.LogicalOpExpr:
		r := f.push(e.Lhs)
		decided := f.test(r, e.Operator == "or")
		f.free = r
		f.push(e.Rhs)
		f.patchToHere(decided)
	case *ast.ArithmeticOpExpr:
		op := Modulo
		if e.Operator == "^" {
			op = Power
		}
		f.intrinsic(op, e.Line(), 1, e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		f.intrinsic(Negate, e.Line(), 1, e.Expr)
	case *ast.FunctionExpr:
		f.closure(e)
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
		f.patchToHere(early...)
		return late
	case *ast.RelationalOpExpr:
		return []int{f.compare(e, want)}
	}
	return []int{f.test(f.anyRegister(e), want)}
}

// compare emits a jump that is taken when a comparison gives want.
func (f *function) compare(e *ast.RelationalOpExpr, want bool) int {
	operands := f.operands(e.Lhs, e.Rhs)
	f.line = e.Line()
	if e.Operator == "==" || e.Operator == "~=" {
		f.emit(lua.OP_EQ, bit(want == (e.Operator == "==")), operands[0], operands[1])
		return f.jump()
	}
	op := Less
	if len(e.Operator) == 2 {
		op = LessEqual
	}
	if e.Operator[0] == '>' {
		slices.Reverse(operands)
	}
	result := f.pushConstant(f.runtime.Intrinsic(op))
	for _, operand := range operands {
		if operand&constantBit != 0 {
			f.inAnyRegister(operand)
		} else {
			f.move(f.reserve(1), operand)
		}
	}
	f.emit(lua.OP_CALL, result, 3, 2)
	return f.test(result, want)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
