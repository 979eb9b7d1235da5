package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
)

// branch returns jumps that are taken when the truth of e is want. Otherwise control falls through.
func (l *lowering) branch(e ast.Expr, want bool) []int {
	if l.unreachable {
		return nil
	}
	base := l.free
	defer func() { l.free = base }()
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return l.branch(e.Expr, !want)
	case *ast.LogicalOpExpr:
		decisive := e.Operator == "or"
		early, late := l.branch(e.Lhs, decisive), l.branch(e.Rhs, want)
		if decisive == want {
			return append(early, late...)
		}
		l.land(early)
		return late
	case *ast.RelationalOpExpr:
		test, outcome := l.comparison(e)
		return l.test(test, outcome == want, e)
	}
	return l.test(l.truthTest(l.value(e, anywhere)), want, e)
}

// A test is an instruction, or with Op ir.Constant an outcome that is known already.
func settled(outcome bool) ir.Instr { return ir.Instr{Op: ir.Constant, K: heap.Bool(outcome)} }

func (l *lowering) truthTest(o operand) ir.Instr {
	if truth, known := o.truth(); known {
		return settled(truth)
	}
	return ir.Instr{Op: ir.Test, A: uint8(o.register)}
}

func (l *lowering) test(test ir.Instr, want bool, source ast.Expr) []int {
	switch {
	case test.Op != ir.Constant:
		test.C = bit(want)
		return l.jump(test, source)
	case test.K.Truth() == want:
		return l.goTo()
	}
	return nil
}

// comparison returns a test, and the outcome of it for which e holds.
func (l *lowering) comparison(e *ast.RelationalOpExpr) (test ir.Instr, outcome bool) {
	operands := l.operands(e.Lhs, e.Rhs)
	x, y := operands[0], operands[1]
	l.at(e)
	if e.Operator == "==" || e.Operator == "~=" {
		return l.equality(x, y), e.Operator == "=="
	}
	if e.Operator[0] == '>' {
		x, y = y, x
	}
	orEqual := ir.Op(len(e.Operator) - 1)
	switch a, b := x.value.Float(), y.value.Float(); {
	case x.isNumber() && y.isNumber():
		return settled(a < b || orEqual == 1 && a == b), true
	case y.isNumber():
		return ir.Instr{Op: ir.LessK + orEqual, A: l.register(x), K: y.value}, true
	case x.isNumber():
		return ir.Instr{Op: ir.GreaterK + orEqual, A: l.register(y), K: x.value}, true
	}
	return ir.Instr{Op: ir.Less + orEqual, A: l.register(x), B: l.register(y)}, true
}

func (l *lowering) equality(x, y operand) ir.Instr {
	simple := func(o operand) bool { return o.isConstant() && o.value.Table() == nil } // It has no __eq.
	if simple(x) {
		x, y = y, x
	}
	switch {
	case !simple(y):
		return ir.Instr{Op: ir.Equal, A: l.register(x), B: l.register(y)}
	case x.place == recordPlace:
		return settled(false)
	case x.isConstant():
		return settled(x.value.Equal(y.value))
	}
	return ir.Instr{Op: ir.EqualK, A: l.register(x), K: y.value}
}

// boolean makes a value of a comparison.
func (l *lowering) boolean(e *ast.RelationalOpExpr) operand {
	base := l.free
	test, outcome := l.comparison(e)
	l.free = base
	if test.Op == ir.Constant {
		return constant(heap.Bool(test.K.Truth() == outcome))
	}
	r, fails := l.reserve(1), l.test(test, !outcome, e)
	l.put(r, constant(heap.Bool(true)))
	end := l.goTo()
	l.land(fails)
	l.put(r, constant(heap.Bool(false)))
	l.land(end)
	return inRegister(r)
}

func (l *lowering) logical(e *ast.LogicalOpExpr) operand {
	base, decisive, left := l.free, e.Operator == "or", e.Lhs
	// In "a and b or c", the value of a is never needed.
	var otherwise []int
	if first, ok := left.(*ast.LogicalOpExpr); ok && decisive && first.Operator == "and" {
		otherwise, left = l.branch(first.Lhs, false), first.Rhs
		if l.unreachable {
			l.land(otherwise)
			return l.value(e.Rhs, anywhere)
		}
	}
	o := l.value(left, anywhere)
	if truth, known := o.truth(); known && len(otherwise) == 0 {
		if truth == decisive {
			return o
		}
		l.free = base
		return l.value(e.Rhs, anywhere)
	}
	l.free = base
	result := &join{origin: l.origin.at(originKey{node: e}), register: l.reserve(1)}
	l.merge(result, o)
	if o.place == registerPlace {
		o.register = base
	}
	decided := l.test(l.truthTest(o), decisive, left)
	l.land(otherwise)
	l.free = base
	l.merge(result, l.value(e.Rhs, anywhere))
	l.land(decided)
	l.free = base
	l.reserve(1)
	return result.operand()
}
