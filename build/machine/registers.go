//go:build avogen

package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// The registers that every kernel shares. AX, BX, CX and R13 are scratch.
var (
	state   = reg.RDI
	pc      = reg.RSI
	offset  = reg.RDX // of the group, in bytes from the start of a block
	cells   = reg.R8
	scalars = reg.R9
	temps   = reg.R10
	masks   = reg.R11 // of the group
	table   = reg.R12
	ahead   = reg.R14 // the lane to prefetch

	acc = [...]reg.VecPhysical{reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7}
	// packed holds a group of 32-bit cells on their way to a store or a mask.
	packed     = [...]reg.VecPhysical{reg.Y8, reg.Y9, reg.Y10, reg.Y11}
	v0, v1, v2 = reg.Y12, reg.Y13, reg.Y14
	// total is isa.State.Total.
	total = reg.Y15
)

const (
	vectorBytes = 32
	groupBytes  = isa.Lanes * 4
	// lookahead is how far along a block kernels prefetch. A hook streams through
	// more blocks at once than the hardware follows. Further is no faster for a long
	// sweep, and slower for a short one, which starts with that much not yet asked for.
	lookahead = 3 * groupBytes
)

type generator struct {
	*build.Context
	table     operand.Mem
	constants map[string]operand.Mem
}

func member[T any](base reg.Register, name string) operand.Mem {
	field, ok := reflect.TypeFor[T]().FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	return operand.Mem{Base: base, Disp: int(field.Offset)}
}

func stateField(name string) operand.Mem { return member[isa.State](state, name) }
func instrField(name string) operand.Mem { return member[isa.Instr](pc, name) }

// mask addresses the mask register that an instruction's field names.
func (g *generator) mask(field string, r reg.GPPhysical) operand.Mem {
	g.MOVWQZX(instrField(field), r)
	return operand.Mem{Base: masks, Index: r, Scale: 4}
}

func (g *generator) scalar(field string, r reg.GPPhysical) operand.Mem {
	g.MOVWQZX(instrField(field), r)
	return operand.Mem{Base: scalars, Index: r, Scale: 8}
}

func (g *generator) temp(field string, r reg.GPPhysical) operand.Mem {
	g.MOVWQZX(instrField(field), r)
	g.SHLQ(operand.U8(8), r)
	return operand.Mem{Base: temps, Index: r, Scale: 1}
}

// block addresses the current group of the cells that an instruction's field names.
func (g *generator) block(field string, r reg.GPPhysical) operand.Mem {
	g.MOVWQZX(instrField(field), r)
	g.LEAQ(operand.Mem{Base: r, Index: r, Scale: 2}, r) // A slice header is three words.
	g.MOVQ(operand.Mem{Base: cells, Index: r, Scale: 8}, r)
	return operand.Mem{Base: r, Index: offset, Scale: 1}
}

// stream is block for cells that may not be in the cache.
func (g *generator) stream(field string, r reg.GPPhysical) operand.Mem {
	group := g.block(field, r)
	later := operand.Mem{Base: r, Index: ahead, Scale: 4}
	g.PREFETCHT0(later)
	g.PREFETCHT0(later.Offset(64))
	return group
}

// constant returns a read-only vector that repeats the given values.
func (g *generator) constant(name string, values ...operand.Constant) operand.Mem {
	if _, ok := g.constants[name]; !ok {
		g.constants[name] = operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
		g.StaticGlobal(name)
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := range vectorBytes / values[0].Bytes() {
			g.AppendDatum(values[i%len(values)])
		}
	}
	return g.constants[name]
}

func (g *generator) words(v uint32) operand.Mem {
	return g.constant(fmt.Sprintf("words_%x", v), operand.U32(v))
}

func (g *generator) quads(v uint64) operand.Mem {
	return g.constant(fmt.Sprintf("quads_%x", v), operand.U64(v))
}

func (g *generator) doubles(v float64) operand.Mem { return g.quads(math.Float64bits(v)) }

// signShifts returns the left shifts that move a run of mask bits, from first on,
// to the sign bits of a vector whose lanes have the given width.
func (g *generator) signShifts(first, width int) operand.Mem {
	var shifts []operand.Constant
	for bit := first; bit < first+vectorBytes*8/width; bit++ {
		if width == 64 {
			shifts = append(shifts, operand.U64(63-bit))
		} else {
			shifts = append(shifts, operand.U32(31-bit))
		}
	}
	return g.constant(fmt.Sprintf("shifts%d_%d", width, first), shifts...)
}

func (g *generator) broadcast(r reg.Register, to reg.VecPhysical) {
	g.VMOVD(r, to.AsX())
	g.VPBROADCASTD(to.AsX(), to)
}
