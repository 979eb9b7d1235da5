package machine

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

var kinds = [...]storage.Kind{
	isa.Float: storage.KindFloat, isa.Fixed: storage.KindFixed, isa.Int: storage.KindInt, isa.Uint: storage.KindUint,
}

func (m *Machine) store(in *isa.Instr, lanes uint32) bool {
	dst, old, source := m.cells(in.Dst), m.cells(in.Old), in.Kernel.Source()
	if in.Kernel.Op() != isa.Store {
		m.widen(in)
	}
	if lanes == math.MaxUint32 && source == isa.Float && roundFloats(floats(dst), &m.Acc) {
		return true
	}
	*dst = *old
	for i := range Each(lanes) {
		cell, err := kinds[source].Encode(m.Acc[i])
		if err != nil {
			return false
		}
		dst[i] = cell
	}
	return true
}

// roundFloats is the common case of a store. It reports false, having written
// infinities, if a lane needs the full treatment.
func roundFloats(dst *[isa.Lanes]float32, v *isa.Vector) bool {
	var sum float32
	for i := 0; i < isa.Lanes-3; i += 4 {
		a, b, c, d := float32(v[i]), float32(v[i+1]), float32(v[i+2]), float32(v[i+3])
		dst[i], dst[i+1], dst[i+2], dst[i+3] = a, b, c, d
		sum += (a + b) + (c + d)
	}
	return finite(sum)
}

// widen leaves in the accumulator the float64 expression that a narrow store stands for.
func (m *Machine) widen(in *isa.Instr) {
	acc, source, op := &m.Acc, in.Kernel.Source(), in.Kernel.Op()
	k := kinds[source].Decode(in.Imm)
	if in.Kernel == isa.StoreScaledSum.On(isa.Fixed) {
		k = 1 / float64(uint32(1)<<in.Imm)
	}
	decode(acc, m.cells(in.A), source)
	switch op {
	case isa.StoreOffset:
		addScalar(acc, k)
	case isa.StoreScaled:
		for i := range acc {
			acc[i] *= k
		}
	default:
		decode(&m.operand, m.cells(in.B), source)
		for i, b := range &m.operand {
			acc[i] = float64(acc[i]*k) + b
		}
	}
}
