package machine

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// The hottest loops take four lanes a turn, which the compiler does not do itself.

func (m *Machine) load(v *isa.Vector, in *isa.Instr) {
	switch source := in.Kernel.Source(); source {
	case isa.Temp:
		*v = m.Temps[in.A]
	case isa.Scalar:
		k := m.Scalars[in.A]
		for i := 0; i < isa.Lanes-3; i += 4 {
			v[i], v[i+1], v[i+2], v[i+3] = k, k, k, k
		}
	default:
		decode(v, m.cells(in.A), source)
	}
}

func decode(v *isa.Vector, cells *group, source isa.Source) {
	switch source {
	case isa.Float:
		f := floats(cells)
		for i := 0; i < isa.Lanes-3; i += 4 {
			v[i], v[i+1], v[i+2], v[i+3] = float64(f[i]), float64(f[i+1]), float64(f[i+2]), float64(f[i+3])
		}
	case isa.Fixed:
		for i, cell := range cells {
			v[i] = storage.Fixed32(cell).Float64()
		}
	case isa.Int:
		for i, cell := range cells {
			v[i] = float64(int32(cell))
		}
	default:
		for i, cell := range cells {
			v[i] = float64(cell)
		}
	}
}

func (m *Machine) operandA(in *isa.Instr) *isa.Vector {
	if in.Kernel.Source() == isa.Temp {
		return &m.Temps[in.A]
	}
	m.load(&m.operand, in)
	return &m.operand
}

func (m *Machine) binary(in *isa.Instr, masks []uint32) {
	switch acc := &m.Acc; in.Kernel {
	case isa.Add.On(isa.Scalar):
		addScalar(acc, m.Scalars[in.A])
	case isa.Sub.On(isa.Scalar):
		addScalar(acc, -m.Scalars[in.A])
	case isa.Mul.On(isa.Scalar):
		k := m.Scalars[in.A]
		for i := 0; i < isa.Lanes-3; i += 4 {
			acc[i], acc[i+1], acc[i+2], acc[i+3] = acc[i]*k, acc[i+1]*k, acc[i+2]*k, acc[i+3]*k
		}
	default:
		combine(in.Kernel.Op(), acc, m.operandA(in), masks[in.Mask]^in.Imm)
	}
}

func addScalar(acc *isa.Vector, k float64) {
	for i := 0; i < isa.Lanes-3; i += 4 {
		acc[i], acc[i+1], acc[i+2], acc[i+3] = acc[i]+k, acc[i+1]+k, acc[i+2]+k, acc[i+3]+k
	}
}

func combine(op isa.Op, acc, operand *isa.Vector, lanes uint32) {
	switch op {
	case isa.Add:
		for i, a := range operand {
			acc[i] += a
		}
	case isa.Sub:
		for i, a := range operand {
			acc[i] -= a
		}
	case isa.SubFrom:
		for i, a := range operand {
			acc[i] = a - acc[i]
		}
	case isa.Mul:
		for i, a := range operand {
			acc[i] *= a
		}
	case isa.Div:
		for i, a := range operand {
			acc[i] /= a + 0
		}
	case isa.DivInto:
		for i, a := range operand {
			acc[i] = a / (acc[i] + 0)
		}
	case isa.Min:
		for i, a := range operand {
			if a < acc[i] {
				acc[i] = a
			}
		}
	case isa.Max:
		for i, a := range operand {
			if a > acc[i] {
				acc[i] = a
			}
		}
	default:
		for i := range Each(lanes) {
			acc[i] = operand[i]
		}
	}
}

func unary(op isa.Op, acc *isa.Vector) {
	switch op {
	case isa.Neg:
		for i, a := range acc {
			acc[i] = -a
		}
	case isa.Abs:
		for i, a := range acc {
			acc[i] = math.Abs(a)
		}
	case isa.Sqrt:
		for i, a := range acc {
			acc[i] = math.Sqrt(a)
		}
	case isa.Floor:
		for i, a := range acc {
			acc[i] = math.Floor(a)
		}
	default:
		for i, a := range acc {
			acc[i] = math.Ceil(a)
		}
	}
}
