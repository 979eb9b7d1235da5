package wide

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A simple hook spends its time on dispatch, and on converting between its fields'
// format and float64. The patterns here save both, where that changes no bit.

// fusedStore matches a value against the stores that do not need the accumulator.
func (e *emitter) fusedStore(f *field, v *node) (isa.Instr, bool) {
	if f.format > isa.Fixed || v.uniform || e.plans[v.id].done {
		return isa.Instr{}, false
	}
	if in, ok := e.offsetStore(f, v); ok {
		return in, true
	}
	if in, ok := e.stepStore(f, v); ok {
		return in, true
	}
	in, factor := isa.Instr{Kernel: isa.StoreProduct.On(f.format)}, e.one
	switch {
	case v.op == Neg:
		v, factor = v.args[0], e.minusOne
	case v.op == Mul && v.args[1].uniform:
		v, factor = v.args[0], v.args[1]
	}
	var addend *node
	if v.op == Add && v.args[1].uniform {
		v, addend = v.args[0], v.args[1]
	}
	a, ok := e.blockOf(v, f.format)
	if !ok {
		return in, false
	}
	in.A, in.Imm = a, uint32(e.scalar(factor))
	if addend != nil {
		in.Kernel, in.B = isa.StoreAffine.On(f.format), e.scalar(addend)
	}
	return in, true
}

func (e *emitter) blockOf(n *node, format isa.Source) (uint16, bool) {
	if e.inCells(n) && n.field.format == format {
		return n.field.blockAt(n.bits), true
	}
	return 0, false
}

// offsetStore matches a field plus a constant that its own format can hold.
func (e *emitter) offsetStore(f *field, v *node) (isa.Instr, bool) {
	if v.op != Add {
		return isa.Instr{}, false
	}
	a, ok := e.blockOf(v.args[0], f.format)
	k, known := v.args[1].constant()
	cell, exact := exactCell(f.row.Kind(), k)
	return isa.Instr{Kernel: isa.StoreOffset.On(f.format), A: a, Imm: cell}, ok && known && exact
}

// stepStore matches one field plus a multiple of another, as in position + velocity * dt.
// With a power of two, that can be done in the fields' own format.
func (e *emitter) stepStore(f *field, v *node) (isa.Instr, bool) {
	if v.op != Add {
		return isa.Instr{}, false
	}
	step, base := v.args[0], v.args[1]
	if base.op == Mul {
		step, base = base, step
	}
	if step.op != Mul || !step.args[1].uniform {
		return isa.Instr{}, false
	}
	a, aOK := e.blockOf(step.args[0], f.format)
	b, bOK := e.blockOf(base, f.format)
	if !aOK || !bOK {
		return isa.Instr{}, false
	}
	in := isa.Instr{Kernel: isa.StoreScaledSum.On(f.format), A: a, B: b}
	k, known := step.args[1].constant()
	switch narrow, shift := known && powerOfTwo(k), -math.Ilogb(k); {
	case narrow && f.format == isa.Float:
		in.Imm = math.Float32bits(float32(k))
	case narrow && k > 0 && shift >= 1 && shift <= isa.MaxShift:
		in.Imm = uint32(shift)
	default:
		in.Kernel, in.Imm = isa.StoreStep.On(f.format), uint32(e.scalar(step.args[1]))
	}
	return in, true
}

func exactCell(kind storage.Kind, v float64) (uint32, bool) {
	cell, err := kind.Encode(v)
	return cell, err == nil && kind.Decode(cell) == v
}

// narrowCompare matches a comparison of a field with a constant. Any constant
// will do, since it can be moved to the nearest value that the field can hold.
func (e *emitter) narrowCompare(n *node) (isa.Instr, bool) {
	load, bound, op := n.args[0], n.args[1], isa.CellsBelow
	if load.op == opConst {
		load, bound, op = bound, load, isa.CellsAbove
	}
	k, known := bound.constant()
	if !known || !e.inCells(load) || load.field.format == isa.Uint {
		return isa.Instr{}, false
	}
	in := isa.Instr{A: load.field.blockAt(load.bits)}
	// x < k is x < the first value not below k, and x <= k is x < the first above it.
	side := choose(op == isa.CellsBelow, 1, -1)
	short := func(limit float64) bool { return limit*side < k*side || limit == k && n.op == opLessEq }

	if load.field.format == isa.Float {
		limit := float32(k)
		if short(float64(limit)) {
			limit = math.Nextafter32(limit, float32(math.Inf(int(side))))
		}
		in.Kernel, in.Imm = op.On(isa.Float), math.Float32bits(limit)
		return in, n.op != opEqual && math.Abs(k) <= math.MaxFloat32
	}
	if load.field.format == isa.Fixed {
		k /= storage.Fixed32(1).Float64()
	}
	if !(math.Abs(k) < math.MaxInt32-1) {
		return in, false
	}
	limit := math.Round(k)
	if n.op == opEqual {
		in.Kernel, in.Imm = isa.CellsEqual.On(isa.Int), uint32(int32(limit))
		return in, limit == k
	}
	if short(limit) {
		limit += side
	}
	in.Kernel, in.Imm = op.On(isa.Int), uint32(int32(limit))
	return in, true
}
