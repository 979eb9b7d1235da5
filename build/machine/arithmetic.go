//go:build avogen

package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

const (
	fixedOne = 1 << 16
	signBit  = 1 << 31

	// Immediates of VROUNDPD, with the precision exception suppressed.
	roundDown, roundUp = operand.U8(9), operand.U8(10)
)

// A fetch emits whatever makes four lanes of an operand usable, and returns where
// they are. It may put them in into.
type fetch func(i int, into reg.VecPhysical) operand.Op

// operandA prepares operand A. It claims AX and v2.
func (g *generator) operandA(source isa.Source) fetch {
	switch source {
	case isa.Temp:
		temp := g.temp("A", reg.RAX)
		return func(i int, _ reg.VecPhysical) operand.Op { return temp.Offset(i * vectorBytes) }
	case isa.Scalar:
		g.VBROADCASTSD(g.scalar("A", reg.RAX), v2)
		return func(int, reg.VecPhysical) operand.Op { return v2 }
	case isa.Fixed:
		g.VMOVUPD(g.doubles(1.0/fixedOne), v2)
	case isa.Uint:
		g.VMOVUPD(g.words(signBit), v2)
	}
	block := g.stream("A", reg.RAX)
	return func(i int, into reg.VecPhysical) operand.Op {
		four := block.Offset(i * vectorBytes / 2)
		switch source {
		case isa.Float:
			g.VCVTPS2PD(four, into)
		case isa.Int:
			g.VCVTDQ2PD(four, into)
		case isa.Fixed:
			g.VCVTDQ2PD(four, into)
			g.VMULPD(v2, into, into)
		default: // AVX2 converts only signed integers, so shift the range and back.
			g.VPXOR(four, v2.AsX(), into.AsX())
			g.VCVTDQ2PD(into.AsX(), into)
			g.VADDPD(g.doubles(signBit), into, into)
		}
		return into
	}
}

// inRegister returns a register that holds v, using spare if it must.
func (g *generator) inRegister(v operand.Op, spare reg.VecPhysical) operand.Op {
	if operand.IsMem(v) {
		g.VMOVUPD(v, spare)
		return spare
	}
	return v
}

func (g *generator) move(op isa.Op, source isa.Source) {
	if op == isa.Load {
		a := g.operandA(source)
		for i, r := range acc {
			if v := a(i, r); v != operand.Op(r) {
				g.VMOVUPD(v, r)
			}
		}
		return
	}
	var from fetch = func(i int, _ reg.VecPhysical) operand.Op { return acc[i] }
	if op == isa.Stash {
		from = g.operandA(source)
	}
	dst := g.temp("Dst", reg.RBX)
	for i := range acc {
		g.VMOVUPD(from(i, v0), dst.Offset(i*vectorBytes))
	}
}

func (g *generator) binary(op isa.Op, source isa.Source) {
	spare := packed[0]
	switch op {
	case isa.Div, isa.DivInto:
		g.VXORPD(spare, spare, spare) // Adding it turns a divisor of -0 into 0.
	case isa.Blend:
		g.MOVL(g.mask("Mask", reg.RBX), reg.EBX)
		g.XORL(instrField("Imm"), reg.EBX)
		g.broadcast(reg.EBX, spare)
	}
	fetchA := g.operandA(source)
	for i, r := range acc {
		switch a := fetchA(i, v0); op {
		case isa.Add:
			g.VADDPD(a, r, r)
		case isa.Sub:
			g.VSUBPD(a, r, r)
		case isa.SubFrom:
			g.VSUBPD(r, g.inRegister(a, v0), r)
		case isa.Mul:
			g.VMULPD(a, r, r)
		case isa.Div:
			g.VADDPD(a, spare, v0)
			g.VDIVPD(v0, r, r)
		case isa.DivInto:
			g.VADDPD(r, spare, r)
			g.VDIVPD(r, g.inRegister(a, v0), r)
		case isa.Min: // With a NaN on either side these keep acc, as Lua does.
			g.VMINPD(r, g.inRegister(a, v0), r)
		case isa.Max:
			g.VMAXPD(r, g.inRegister(a, v0), r)
		default:
			g.VPSLLVQ(g.signShifts(4*i, 64), spare, v1)
			g.VBLENDVPD(v1, a, r, r)
		}
	}
}

func (g *generator) unary(op isa.Op) {
	if op == isa.Neg || op == isa.Abs {
		g.VMOVUPD(g.quads(1<<63), v0)
	}
	for _, r := range acc {
		switch op {
		case isa.Neg:
			g.VXORPD(r, v0, r)
		case isa.Abs:
			g.VANDNPD(r, v0, r)
		case isa.Sqrt:
			g.VSQRTPD(r, r)
		case isa.Floor:
			g.VROUNDPD(roundDown, r, r)
		default:
			g.VROUNDPD(roundUp, r, r)
		}
	}
}
