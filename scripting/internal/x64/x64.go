// Package x64 assembles the few x86-64 instructions that package scalar needs, and maps
// them for running. Operands are in Intel's order, with the destination first.
package x64

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// An Operand is a Reg, an XMM, a Mem or an Imm.
type Operand interface{ operand() }

type (
	// A Reg is a general register.
	Reg uint8
	// An XMM is a register for floats.
	XMM uint8
	// An Imm is a constant. Only MOV to a Reg takes one that is beyond 32 bits.
	Imm int64
	// A Mem is the address Base + Index×Scale + Offset. It has no Index if Scale is 0.
	Mem struct {
		Base, Index Reg
		Scale       uint8
		Offset      int32
	}
)

func (Reg) operand() {}
func (XMM) operand() {}
func (Imm) operand() {}
func (Mem) operand() {}

// The general registers.
const (
	AX Reg = iota
	CX
	DX
	BX
	sp
	bp
	SI
	DI
	R8
	R9
	R10
	R11
	R12
	R13
	_ // Go's
	R15
)

// At returns an address that is relative to the register.
func (r Reg) At(offset int32) Mem { return Mem{Base: r, Offset: offset} }

// Indexed returns the address of an element of the array that the register points to.
func (r Reg) Indexed(index Reg, scale uint8) Mem { return Mem{Base: r, Index: index, Scale: scale} }

// Plus returns a later address.
func (m Mem) Plus(offset int32) Mem {
	m.Offset += offset
	return m
}

// A Label is a place in the code. The zero Label is none.
type Label int32

// An Assembler collects code. The zero value is ready to use.
type Assembler struct {
	code []byte
	// places has the offset of each label, from label 1 on.
	places []int
	jumps  []jump
}

// A jump has its distance in the four bytes before end.
type jump struct {
	end int
	to  Label
}

// Label returns a new label, for Place to place.
func (a *Assembler) Label() Label {
	a.places = append(a.places, -1)
	return Label(len(a.places))
}

// Place puts a label before the next instruction.
func (a *Assembler) Place(l Label) { a.places[l-1] = len(a.code) }

// Offset returns where a label was placed.
func (a *Assembler) Offset(l Label) int { return a.places[l-1] }

// Jump goes to a label if the flags meet a condition.
func (a *Assembler) Jump(when Condition, to Label) {
	if when == Always {
		a.code = append(a.code, 0xe9, 0, 0, 0, 0)
	} else {
		a.code = append(a.code, 0x0f, 0x80|byte(when), 0, 0, 0, 0)
	}
	a.jumps = append(a.jumps, jump{len(a.code), to})
}

// JumpTo goes to the address in a register.
func (a *Assembler) JumpTo(r Reg) { a.encode(Instruction{}, 0xff, 4, r) }

// Return is RET.
func (a *Assembler) Return() { a.code = append(a.code, 0xc3) }

// Code returns the finished code.
func (a *Assembler) Code() []byte {
	for _, j := range a.jumps {
		if a.Offset(j.to) < 0 {
			panic("x64: a jump to a label that has no place")
		}
		binary.LittleEndian.PutUint32(a.code[j.end-4:], uint32(a.Offset(j.to)-j.end))
	}
	return a.code
}

// Do adds an instruction.
func (a *Assembler) Do(in Instruction, to, from Operand) {
	_, stores := to.(Mem)
	switch k, constant := from.(Imm); {
	case constant:
		a.immediate(in, to, k)
	case stores || in.load == 0:
		a.encode(in, in.store, number(from), to)
	default:
		a.encode(in, in.load, number(to), from)
	}
	if in.suffix != 0 {
		a.code = append(a.code, in.suffix)
	}
}

func (a *Assembler) immediate(in Instruction, to Operand, k Imm) {
	const long, short, shift, bitTest = 0x81, 0x83, 0xc1, 0x0fba
	r, isReg := to.(Reg)
	switch small := k >= math.MinInt8 && k <= math.MaxInt8; {
	case k >= math.MinInt32 && k <= math.MaxInt32 && in.immediate != shift && in.immediate != bitTest && (!small || in.immediate != long):
		a.encode(in, in.immediate, in.digit, to)
		a.code = binary.LittleEndian.AppendUint32(a.code, uint32(k))
	case small && in.immediate == long:
		a.encode(in, short, in.digit, to)
		a.code = append(a.code, byte(k))
	case small:
		a.encode(in, in.immediate, in.digit, to)
		a.code = append(a.code, byte(k))
	case in == MOV && isReg:
		a.code = append(a.code, 0x48|byte(r>>3), 0xb8|byte(r&7))
		a.code = binary.LittleEndian.AppendUint64(a.code, uint64(k))
	default:
		panic(fmt.Sprintf("x64: the constant %#x does not fit", k))
	}
}

func number(o Operand) byte {
	if x, ok := o.(XMM); ok {
		return byte(x)
	}
	return byte(o.(Reg))
}

// encode adds the prefixes, the opcode, and the bytes that name a register and another operand.
func (a *Assembler) encode(in Instruction, opcode uint32, reg byte, other Operand) {
	if opcode == 0 {
		panic("x64: the instruction has no form for these operands")
	}
	m, inMemory := other.(Mem)
	if !inMemory {
		m.Base = Reg(number(other))
	}
	if in.prefix != 0 {
		a.code = append(a.code, in.prefix)
	}
	if rex := in.wide<<3 | reg>>3<<2 | byte(m.Index>>3<<1|m.Base>>3); rex != 0 {
		a.code = append(a.code, 0x40|rex)
	}
	for shift := (bits.Len32(opcode) - 1) &^ 7; shift >= 0; shift -= 8 {
		a.code = append(a.code, byte(opcode>>shift))
	}
	if inMemory {
		a.address(reg&7<<3, m)
	} else {
		a.code = append(a.code, 0xc0|reg&7<<3|byte(m.Base&7))
	}
}

func (a *Assembler) address(modRM byte, m Mem) {
	var offset []byte
	switch {
	case m.Offset == 0 && m.Base&7 != bp:
	case m.Offset == int32(int8(m.Offset)):
		modRM, offset = modRM|0x40, []byte{byte(m.Offset)}
	default:
		modRM, offset = modRM|0x80, binary.LittleEndian.AppendUint32(nil, uint32(m.Offset))
	}
	switch base := byte(m.Base & 7); {
	case m.Scale != 0:
		a.code = append(a.code, modRM|byte(sp), byte(bits.TrailingZeros8(m.Scale))<<6|byte(m.Index&7)<<3|base)
	case base == byte(sp):
		a.code = append(a.code, modRM|base, base<<3|base)
	default:
		a.code = append(a.code, modRM|base)
	}
	a.code = append(a.code, offset...)
}
