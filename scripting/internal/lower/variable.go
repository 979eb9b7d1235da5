package lower

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A variable is where a local is: its value, or its cell if it is shared.
type variable struct {
	operand
	// join takes what is assigned to it.
	join *join
}

// bind gives a local its first value. The register is there for it if it needs one, and the
// operand must not change while the local is in scope.
func (l *lowering) bind(v *resolve.Var, o operand, r int) {
	var j *join
	switch {
	case v.Shared():
		l.put(r, o)
		l.emit(ir.Instr{Op: ir.NewShared, A: uint8(r), B: uint8(r)})
		o = inRegister(r)
	case v.Assigned:
		j = &join{origin: l.origin.at(originKey{variable: v}), register: r}
		l.merge(j, o)
		o = j.operand()
		o.changes = true
	}
	l.vars[v] = variable{o, j}
}

// local returns the variable that e names, if it is one of this function's.
func (l *lowering) local(e ast.Expr) *resolve.Var {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := l.proto.Chunk.Var(name); v != nil && v.Owner == l.proto.Func {
			return v
		}
	}
	return nil
}

func (l *lowering) identifier(e *ast.IdentExpr, to int) operand {
	base, v := l.free, l.proto.Chunk.Var(e)
	switch {
	case v == nil:
		return l.index(base, to, constant(l.proto.Globals.Value()), constant(l.VM.Literal(e.Value)), nil)
	case v.Owner != l.proto.Func:
		if cell := l.knownCell(v); cell != nil && l.constant(cell.Ref(), heap.Items) {
			return constant(cell.Value)
		} else if cell != nil {
			return l.result(base, to, ir.Instr{Op: ir.GetReading, K: cell.Ref()}, e)
		}
		return l.result(base, to, ir.Instr{Op: ir.GetUpvalue, N: int32(slices.Index(l.proto.Captures, v))}, e)
	case v.Shared():
		return l.result(base, to, ir.Instr{Op: ir.GetShared, B: uint8(l.vars[v].register)}, e)
	}
	return l.made(l.vars[v].operand)
}

// knownCell returns the cell of a variable, if that is the same whenever the code runs.
func (l *lowering) knownCell(v *resolve.Var) *lua51.Cell {
	if v.Owner != l.proto.Func {
		return l.known[slices.Index(l.proto.Captures, v)]
	}
	if o := l.vars[v].operand; o.isConstant() {
		return new(heap.Copy(o.value))
	}
	return nil
}

// capture returns what a closure takes of a variable: its cell, or its value if that never changes.
func (l *lowering) capture(v *resolve.Var) operand {
	if v.Owner == l.proto.Func {
		return l.vars[v].operand
	}
	if cell := l.knownCell(v); cell != nil {
		return constant(cell.Ref())
	}
	return l.result(l.free, anywhere, ir.Instr{Op: ir.Upvalue, N: int32(slices.Index(l.proto.Captures, v))})
}

func (l *lowering) closure(e *ast.FunctionExpr, to int) operand {
	base, code := l.free, &ir.Code{Proto: l.proto.Inner(e)}
	for i, v := range code.Proto.Captures {
		code.Known = append(code.Known, l.knownCell(v))
		captured := l.capture(v)
		l.free = base + i
		l.put(l.reserve(1), captured)
	}
	return l.result(base, to, ir.Instr{Op: ir.Closure, B: uint8(base), N: int32(len(code.Known)), Code: code})
}
