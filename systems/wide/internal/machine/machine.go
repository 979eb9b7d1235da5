// Package machine runs the instructions of package isa, on generated AVX2 kernels
// or on their Go twins. The twins define what each instruction means: a kernel
// that meets anything unusual leaves it to them.
package machine

//go:generate go run -tags avogen ../../../../build/machine

import (
	"math"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A Host supplies the functions of the Call instruction.
type Host interface {
	// Call replaces acc with function(acc, arg) in the given lanes of a group.
	Call(function uint32, acc, arg *isa.Vector, group int, lanes uint32)
}

// A Machine is one worker's registers and memory.
type Machine struct {
	isa.State
	Host Host
	// SIMD selects the AVX2 kernels. The caller checks that the CPU has them.
	SIMD bool

	operand isa.Vector
	rounded [isa.Lanes]float32
}

// Run takes the groups from first up to end through the program, and stops early
// after one in which a lane exits. It reports false if a kernel stored a float that
// is NaN, or near or past the end of its range. The twins must then redo the run.
func (m *Machine) Run(first, end int) bool {
	m.Group, m.EndGroup, m.Exits, m.Total = first-1, end, 0, [8]float32{}
	m.nextGroup()
	for m.Group < m.EndGroup {
		if !m.SIMD {
			m.interpret(len(m.Code))
			continue
		}
		m.runKernels()
		if m.Group < m.EndGroup {
			m.interpret(1)
		}
	}
	t := &m.Total
	return finite((t[0] + t[1] + (t[2] + t[3])) + (t[4] + t[5] + (t[6] + t[7])))
}

func finite(v float32) bool { return math.Abs(float64(v)) <= math.MaxFloat32 }

func (m *Machine) nextGroup() {
	m.PC = 0
	for m.Group++; m.Group < m.EndGroup && m.Masks[m.Group*m.MasksPerGroup+isa.Live] == 0; {
		m.Group++
	}
}

// interpret runs up to n instructions of the current group on the twins.
func (m *Machine) interpret(n int) {
	masks := m.Masks[m.Group*m.MasksPerGroup:]
	for ; n > 0; n-- {
		in := &m.Code[m.PC]
		m.PC++
		switch op := in.Kernel.Op(); {
		case op == isa.End:
			m.nextGroup()
			return
		case op == isa.Skip:
			if masks[in.Mask] == 0 {
				m.PC += int(in.Imm)
			}
		case op == isa.Call:
			m.Host.Call(in.Imm, &m.Acc, &m.Temps[in.A], m.Group, masks[in.Mask]&masks[isa.Live])
		case op == isa.Exit:
			m.exit(masks[in.Mask] & masks[isa.Live])
		case op == isa.Load:
			m.load(&m.Acc, in)
		case op == isa.Spill:
			m.Temps[in.Dst] = m.Acc
		case op == isa.Stash:
			m.load(&m.Temps[in.Dst], in)
		case op <= isa.Blend:
			m.binary(in, masks)
		case op <= isa.Ceil:
			unary(op, &m.Acc)
		case op <= isa.Spread:
			masks[in.Dst] = m.condition(in, masks) & masks[isa.Live]
		default:
			m.store(in, masks[in.Mask]&masks[isa.Live])
		}
	}
}

// exit takes some live lanes out of the current group, and makes that group the last.
func (m *Machine) exit(lanes uint32) {
	if lanes != 0 {
		m.Masks[m.Group*m.MasksPerGroup+isa.Live] &^= lanes
		m.Exits |= lanes
		m.EndGroup = m.Group + 1
	}
}

type group = [isa.Lanes]uint32

func (m *Machine) cells(block uint16) *group { return (*group)(m.Cells[block][m.Group*isa.Lanes:]) }
