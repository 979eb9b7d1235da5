// Package isa is the instruction set of the machine that runs wide programs. It
// is shared by that machine and by the generator of its kernels, and like package
// wide it is not for outside use.
//
// The machine takes a group of 32 entities through the whole program, then the
// next group. It has one accumulator of 32 float64 lanes, which on AVX2 is eight
// registers. An instruction combines it with one operand, so an expression of any
// shape runs without touching memory between its operations, and the number of
// kernels is operations plus operand kinds, not their combinations.
package isa

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// Lanes is the number of entities in a group, and of bits in a mask.
const Lanes = 32

// A Vector has one number per lane.
type Vector [Lanes]float64

// The mask registers that are set before a program starts.
const (
	// Live has the lanes whose entities tick and have not exited. Every other mask
	// is a subset of it when it is written.
	Live = iota
	// Never is empty.
	Never
	// FirstMask is the first register that a program may write.
	FirstMask
)

// An Instr is one instruction. Each Op says what it means by the fields.
type Instr struct {
	Kernel               Kernel
	A, B, Dst, Old, Mask uint16
	Imm                  uint32
}

// Constant returns the number that Imm stands for in a narrow store or a
// comparison of cells.
func (in *Instr) Constant() float64 {
	switch {
	case in.Kernel.Source() == Float:
		return float64(math.Float32frombits(in.Imm))
	case in.Kernel == StoreScaledSum.On(Fixed):
		return 1 / float64(uint32(1)<<in.Imm)
	case in.Kernel.Source() == Fixed:
		return storage.Fixed32(in.Imm).Float64()
	}
	return float64(int32(in.Imm))
}

// State is a machine's memory.
type State struct {
	// Code ends with End.
	Code []Instr
	// Cells holds blocks, each with whole groups of lanes.
	Cells   [][]uint32
	Scalars []float64
	Temps   []Vector
	// Masks holds MasksPerGroup registers for each group, so that every group's
	// are still there to read when the run ends.
	Masks         []uint32
	MasksPerGroup int

	// BlockEnd and NextBlock guide prefetching. The lanes before BlockEnd, which is a whole
	// number of groups, are followed by those from NextBlock on, which may be negative.
	BlockEnd, NextBlock int

	// The machine is at instruction PC of Group, and stops at EndGroup.
	PC, Group, EndGroup int
	// Exits has the lanes that have exited, which are all in the group before EndGroup.
	Exits uint32
	Acc   Vector
	// Total sums the floats that the AVX2 kernels store. It stays finite unless one
	// of them is not, or they are huge. Testing it once is cheaper than testing each.
	Total [8]float32
}
