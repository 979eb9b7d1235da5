package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

type place uint8

const (
	constantPlace place = iota
	registerPlace
	// subjectPlace is the subject or one of its parts.
	subjectPlace
	recordPlace
)

// An operand says where a value is. The zero operand is the constant nil.
type operand struct {
	place    place
	value    lua51.Value
	register int
	// changes is set if the register or the record is that of a variable which is assigned to.
	changes bool
	// numeric is set if the register is sure to hold a number.
	numeric bool
	class   *lua51.Class
	record  *record
}

func constant(v lua51.Value) operand { return operand{value: v} }
func inRegister(r int) operand       { return operand{place: registerPlace, register: r} }

func (o operand) isConstant() bool { return o.place == constantPlace }
func (o operand) isNumber() bool   { return o.isConstant() && o.value.IsNumber() }

// truth returns whether the operand is true, if that is known.
func (o operand) truth() (truth, known bool) {
	return o.place >= subjectPlace || o.numeric || o.value.Truth(), o.place != registerPlace || o.numeric
}

// from reports whether the operand is in a register that is not below base.
func (o operand) from(base int) bool { return o.place == registerPlace && o.register >= base }

// put copies an operand to a register.
func (l *lowering) put(to int, o operand) {
	switch a, o := uint8(to), l.made(o); {
	case o.isConstant():
		l.emit(ir.Instr{Op: ir.Constant, A: a, K: o.value})
	case o.place == subjectPlace:
		l.emit(l.materialise(a, o.class))
	case o.place == recordPlace:
		l.escape(o.record, to)
	case o.register != to:
		l.emit(ir.Instr{Op: ir.Move, A: a, B: uint8(o.register)})
	}
}

// register returns a register that holds an operand.
func (l *lowering) register(o operand) uint8 {
	o = l.made(o)
	if o.place != registerPlace {
		r := l.reserve(1)
		l.put(r, o)
		return uint8(r)
	}
	return uint8(o.register)
}

// settle frees the registers from base on, but for base itself if the operand needs one.
func (l *lowering) settle(base int, o operand) operand {
	l.free = base
	if !o.from(base) {
		return o
	}
	l.put(l.reserve(1), o)
	return operand{place: registerPlace, register: base, numeric: o.numeric}
}

// push evaluates e into a new register.
func (l *lowering) push(e ast.Expr) int {
	base := l.free
	if table, ok := e.(*ast.TableExpr); ok {
		l.at(e)
		return l.constructor(table).register
	}
	o := l.value(e, anywhere)
	l.free = base
	l.put(l.reserve(1), o)
	return base
}

// pin makes an operand safe from assignments that follow.
func (l *lowering) pin(o operand) operand {
	if !o.changes {
		return o
	}
	return l.copy(l.reserve(1), o)
}

// copy puts an operand in a register, unless it is a record and can stay one.
func (l *lowering) copy(to int, o operand) operand {
	j := &join{register: to}
	if o.record != nil {
		j.origin = o.record.origin
	}
	l.merge(j, o)
	return j.operand()
}

// operands evaluates those of one instruction. Lua reads a local when the instruction
// runs, and so sees what a later operand has assigned to it.
func (l *lowering) operands(list ...ast.Expr) []operand {
	operands := make([]operand, len(list))
	for _, locals := range [...]bool{false, true} {
		for i, e := range list {
			if locals == (l.local(e) != nil) {
				operands[i] = l.value(e, anywhere)
			}
		}
	}
	return operands
}

// evaluated is an expression whose value is at hand.
type evaluated struct {
	ast.ExprBase
	operand
}
