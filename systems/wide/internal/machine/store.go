package machine

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

var kinds = [...]storage.Kind{
	isa.Float: storage.KindFloat, isa.Fixed: storage.KindFixed, isa.Int: storage.KindInt, isa.Uint: storage.KindUint,
}

func (m *Machine) store(in *isa.Instr, lanes uint32) {
	dst, source := m.cells(in.Dst), in.Kernel.Source()
	if source == isa.Float && lanes == math.MaxUint32 {
		// The slow way starts again from the operands, so the quick way must not overwrite them.
		op, out := in.Kernel.Op(), floats(dst)
		if op != isa.Store && m.cells(in.A) == dst || addsCells(op) && m.cells(in.B) == dst {
			out = &m.rounded
		}
		if m.storeFloats(in, out) {
			if out == &m.rounded {
				*floats(dst) = m.rounded
			}
			return
		}
	}
	if in.Kernel.Op() != isa.Store {
		m.evaluate(in, lanes)
	}
	*dst = *m.cells(in.Old)
	for i := range Each(lanes) {
		cell, err := kinds[source].Encode(m.Acc[i])
		if err != nil {
			m.exit(1 << i)
			continue
		}
		dst[i] = cell
	}
}

func addsCells(op isa.Op) bool { return op == isa.StoreStep || op == isa.StoreScaledSum }

// terms returns what makes (a + addend) * factor of a store, before it adds any cells B.
func (m *Machine) terms(in *isa.Instr) (addend, factor float64) {
	switch in.Kernel.Op() {
	case isa.StoreProduct, isa.StoreStep:
		return 0, m.Scalars[in.Imm]
	case isa.StoreAffine:
		return m.Scalars[in.B], m.Scalars[in.Imm]
	case isa.StoreOffset:
		return in.Constant(), 1
	}
	return 0, in.Constant()
}

// evaluate leaves in the accumulator the float64 expression that a fused store stands for.
func (m *Machine) evaluate(in *isa.Instr, lanes uint32) {
	addend, factor := m.terms(in)
	kind, a := kinds[in.Kernel.Source()], m.cells(in.A)
	for i := range Each(lanes) {
		m.Acc[i] = float64((kind.Decode(a[i]) + addend) * factor)
	}
	if addsCells(in.Kernel.Op()) {
		b := m.cells(in.B)
		for i := range Each(lanes) {
			m.Acc[i] += kind.Decode(b[i])
		}
	}
}

// storeFloats is the common case of a store, in one pass. It rounds every lane
// into out, and reports whether all are finite.
func (m *Machine) storeFloats(in *isa.Instr, out *[isa.Lanes]float32) bool {
	var even, odd float32
	switch in.Kernel.Op() {
	case isa.Store:
		for i := 0; i < isa.Lanes-1; i += 2 {
			x, y := float32(m.Acc[i]), float32(m.Acc[i+1])
			out[i], out[i+1], even, odd = x, y, even+x, odd+y
		}
	case isa.StoreOffset:
		a, k := floats(m.cells(in.A)), math.Float32frombits(in.Imm)
		for i := 0; i < isa.Lanes-1; i += 2 {
			x, y := a[i]+k, a[i+1]+k
			out[i], out[i+1], even, odd = x, y, even+x, odd+y
		}
	case isa.StoreStep, isa.StoreScaledSum:
		a, b := floats(m.cells(in.A)), floats(m.cells(in.B))
		_, k := m.terms(in)
		for i := 0; i < isa.Lanes-1; i += 2 {
			x := float32(float64(float64(a[i])*k) + float64(b[i]))
			y := float32(float64(float64(a[i+1])*k) + float64(b[i+1]))
			out[i], out[i+1], even, odd = x, y, even+x, odd+y
		}
	default:
		a := floats(m.cells(in.A))
		addend, factor := m.terms(in)
		for i := 0; i < isa.Lanes-1; i += 2 {
			x, y := float32((float64(a[i])+addend)*factor), float32((float64(a[i+1])+addend)*factor)
			out[i], out[i+1], even, odd = x, y, even+x, odd+y
		}
	}
	return finite(even + odd)
}
