package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// value evaluates e for its first value, and leaves in use no register but that of the result.
// It may put the result in register to, if its last instruction is the only one to write there.
func (l *lowering) value(e ast.Expr, to int) operand {
	base := l.free
	l.visits++
	l.at(e)
	switch e := e.(type) {
	case *evaluated:
		return e.operand
	case *ast.TrueExpr:
		return constant(heap.Bool(true))
	case *ast.FalseExpr:
		return constant(heap.Bool(false))
	case *ast.StringExpr:
		return constant(l.VM.Literal(e.Value))
	case *ast.NumberExpr:
		n, _ := number.Parse(e.Value)
		return constant(heap.Number(n))
	case *ast.IdentExpr:
		return l.identifier(e, to)
	case *ast.AttrGetExpr:
		operands := l.operands(e.Object, e.Key)
		l.at(e)
		return l.index(base, to, operands[0], operands[1], e)
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		results, _ := l.several(e, 1)
		return l.settle(base, results[0])
	case *ast.FunctionExpr:
		return l.closure(e, to)
	case *ast.TableExpr:
		if r := l.construct(e); r != nil {
			return ofRecord(r)
		}
		return l.constructor(e)
	case *ast.LogicalOpExpr:
		return l.logical(e)
	case *ast.RelationalOpExpr:
		return l.boolean(e)
	case *ast.ArithmeticOpExpr:
		return l.arithmetic(e, to)
	case *ast.UnaryMinusOpExpr:
		return l.unary(ir.Negate, e, e.Expr, to)
	case *ast.UnaryNotOpExpr:
		return l.unary(ir.Not, e, e.Expr, to)
	case *ast.UnaryLenOpExpr:
		return l.unary(ir.Length, e, e.Expr, to)
	case *ast.StringConcatOpExpr:
		parts := resolve.Joined(e)
		for _, part := range parts {
			l.push(part)
		}
		l.at(e)
		return l.result(base, to, ir.Instr{Op: ir.Concat, B: uint8(base), N: int32(len(parts))}, parts...)
	}
	return constant(lua51.Nil)
}

func (l *lowering) unary(op ir.Op, e, inner ast.Expr, to int) operand {
	base := l.free
	o := l.value(inner, anywhere)
	switch truth, known := o.truth(); {
	case op == ir.Not && known:
		return constant(heap.Bool(!truth))
	case op == ir.Negate && o.isNumber():
		return constant(lua51.Number(-o.value.Float()))
	case op == ir.Length && l.constantTable(o, heap.Items) != nil && (o.value.Table().Solid() || l.plainly(o.value.Table())):
		return constant(lua51.Integer(o.value.Table().Len()))
	}
	if op == ir.Negate {
		if result, ok := l.metamethod(base, "__unm", e, o, o, inner); ok {
			return result
		}
	}
	r := l.register(o)
	l.at(e)
	result := l.result(base, to, ir.Instr{Op: op, B: r}, inner)
	result.numeric = op == ir.Length || op == ir.Negate && o.numeric
	return result
}

var operators = map[string]ir.Op{"+": ir.Add, "-": ir.Subtract, "*": ir.Multiply, "/": ir.Divide, "%": ir.Modulo, "^": ir.Power}

var events = map[string]string{"+": "__add", "-": "__sub", "*": "__mul", "/": "__div", "%": "__mod", "^": "__pow"}

func (l *lowering) arithmetic(e *ast.ArithmeticOpExpr, to int) operand {
	base, op := l.free, operators[e.Operator]
	operands := l.operands(e.Lhs, e.Rhs)
	x, y := operands[0], operands[1]
	square := op == ir.Power && y.isNumber() && y.value.Float() == 2
	if x.isNumber() && y.isNumber() {
		// Only a power of literals is free.
		if op == ir.Power && !square && !literal(e) {
			l.charge(2*limit.TranscendentalCost, e.Line())
		}
		return constant(lua51.Number(number.Arith(e.Operator[0], x.value.Float(), y.value.Float())))
	}
	if result, ok := l.metamethod(base, events[e.Operator], e, x, y, e.Lhs, e.Rhs); ok {
		return result
	}
	withK := op + ir.AddK - ir.Add
	var in ir.Instr
	switch {
	case y.isNumber() && (op != ir.Power || square):
		in = ir.Instr{Op: withK, B: l.register(x), K: y.value}
	case x.isNumber() && op <= ir.Divide:
		in = ir.Instr{Op: withK, B: l.register(y), K: x.value, C: 1}
	default:
		in = ir.Instr{Op: op, B: l.register(x), C: l.register(y)}
	}
	l.at(e)
	result := l.result(base, to, in, e.Lhs, e.Rhs)
	result.numeric = (x.numeric || x.isNumber()) && (y.numeric || y.isNumber())
	return result
}

// literal reports whether e is arithmetic on numerals alone.
func literal(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.NumberExpr:
		return true
	case *ast.UnaryMinusOpExpr:
		return literal(e.Expr)
	case *ast.ArithmeticOpExpr:
		return literal(e.Rhs) && literal(e.Lhs)
	}
	return false
}

func (l *lowering) constructor(e *ast.TableExpr) operand {
	table := l.free
	if keys := resolve.Keys(e, heap.MaxSlots); keys != nil && table+len(keys) < roomy {
		for _, field := range e.Fields {
			l.push(field.Value)
		}
		l.at(e)
		return l.result(table, anywhere, ir.Instr{Op: ir.NewTable, B: uint8(table), Shape: l.VM.Names.Shape(l.proto.Style(), keys...)})
	}
	items := 0
	for _, field := range e.Fields {
		items += int(bit(field.Key == nil))
	}
	made := l.result(table, anywhere, ir.Instr{Op: ir.NewTable, N: int32(items), Shape: l.VM.Names.Shape(l.proto.Style())})
	stored := 0
	flush := func(count int) {
		l.emit(ir.Instr{Op: ir.SetList, A: uint8(table), B: uint8(count), N: int32(stored + 1)})
		stored, l.free = stored+count, table+1
	}
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			l.store(&evaluated{operand: made}, field.Key, field.Value, field.Key.Line(), nil)
		case i == len(e.Fields)-1 && resolve.Open(field.Value):
			first := l.free
			results, open := l.several(field.Value, all)
			if l.spread(first, results, open) == ir.Open {
				flush(ir.Open)
			}
		case l.push(field.Value) == table+limit.ItemBatch:
			flush(limit.ItemBatch)
		}
	}
	if waiting := l.free - table - 1; waiting > 0 {
		flush(waiting)
	}
	return made
}
