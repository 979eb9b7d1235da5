package wide

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// Converting between a field's format and float64 is most of what a simple hook
// costs. The patterns here do without it, where that provably changes no bit.

// narrowStore matches a value against the stores that compute in the field's format.
func (e *emitter) narrowStore(f *field, v *node) (isa.Instr, bool) {
	if v.op != Add && v.op != Mul || f.format > isa.Fixed {
		return isa.Instr{}, false
	}
	block := func(n *node) (uint16, bool) {
		if e.inCells(n) && n.field.format == f.format {
			return n.field.blockAt(n.bits), true
		}
		return 0, false
	}
	x, y := v.args[0], v.args[1]
	if k, known := y.constant(); known {
		op := map[Op]isa.Op{Add: isa.StoreOffset, Mul: isa.StoreScaled}[v.op]
		a, ok := block(x)
		cell, exact := exactCell(f.row.Kind(), k)
		return isa.Instr{Kernel: op.On(f.format), A: a, Imm: cell}, ok && exact && (v.op == Add || f.format == isa.Float)
	}
	if y.op == Mul {
		x, y = y, x
	}
	if v.op != Add || x.op != Mul {
		return isa.Instr{}, false
	}
	k, known := x.args[1].constant()
	a, aOK := block(x.args[0])
	b, bOK := block(y)
	in := isa.Instr{Kernel: isa.StoreScaledSum.On(f.format), A: a, B: b, Imm: math.Float32bits(float32(k))}
	fits := known && powerOfTwo(k) && aOK && bOK
	if fits && f.format == isa.Fixed {
		shift := -math.Ilogb(k)
		in.Imm, fits = uint32(shift), k > 0 && shift >= 1 && shift <= isa.MaxShift
	}
	return in, fits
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
