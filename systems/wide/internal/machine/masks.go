package machine

import (
	"iter"
	"math"
	"math/bits"
	"unsafe"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// Each yields the lanes of a mask in order.
func Each(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(bits.TrailingZeros32(mask)) {
			mask &= mask - 1
		}
	}
}

func floats(cells *group) *[isa.Lanes]float32 { return (*[isa.Lanes]float32)(unsafe.Pointer(cells)) }
func ints(cells *group) *[isa.Lanes]int32     { return (*[isa.Lanes]int32)(unsafe.Pointer(cells)) }

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func (m *Machine) condition(in *isa.Instr, masks []uint32) uint32 {
	switch op := in.Kernel.Op(); {
	case op <= isa.Equal:
		return compare(op, &m.Acc, m.operandA(in))
	case in.Kernel.Source() == isa.Float:
		return compareCells(op, floats(m.cells(in.A)), math.Float32frombits(in.Imm))
	case in.Kernel.Source() == isa.Int:
		return compareCells(op, ints(m.cells(in.A)), int32(in.Imm))
	case op == isa.And:
		return masks[in.A] & masks[in.B]
	case op == isa.AndNot:
		return masks[in.A] &^ masks[in.B]
	case op == isa.Or:
		return masks[in.A] | masks[in.B]
	}
	return -bit(m.Scalars[in.A] != 0)
}

func compare(op isa.Op, a, b *isa.Vector) (mask uint32) {
	if op == isa.Greater || op == isa.GreaterEq {
		a, b = b, a
	}
	switch op {
	case isa.Less, isa.Greater:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(a[i] < b[i])
		}
	case isa.LessEq, isa.GreaterEq:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(a[i] <= b[i])
		}
	default:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(a[i] == b[i])
		}
	}
	return mask
}

func compareCells[T float32 | int32](op isa.Op, cells *[isa.Lanes]T, k T) (mask uint32) {
	switch op {
	case isa.CellsBelow:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(cells[i] < k)
		}
	case isa.CellsAbove:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(cells[i] > k)
		}
	default:
		for i := isa.Lanes - 1; i >= 0; i-- {
			mask = mask<<1 | bit(cells[i] == k)
		}
	}
	return mask
}
