//go:build avogen

package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// store emits a kernel that computes packed, blends in the old cells of the lanes
// outside its mask, and writes. It yields only before its first write, so the twin
// can take over even when the store is in place. A narrow store does not read the
// accumulator, and uses its registers as scratch.
func (g *generator) store(op isa.Op, source isa.Source) {
	g.MOVL(g.mask("Mask", reg.RBX), reg.EBX)
	g.ANDL(live, reg.EBX)
	switch {
	case op == isa.Store:
		g.round(source, func(i int) reg.VecPhysical { return acc[i] })
	case op <= isa.StoreStep:
		g.affine(op, source)
	case source == isa.Float:
		g.narrowFloat(op)
	default:
		g.narrowFixed(op)
	}

	g.CMPL(reg.EBX, operand.I8(-1))
	g.JNE(operand.LabelRef("masked"))
	g.Label("write")
	switch {
	case source == isa.Float:
		g.reduce(g.VADDPS)
		g.VADDPS(v0, total, total)
	case source == isa.Fixed && op <= isa.StoreStep:
		g.requireConverted()
	}
	dst := g.stream("Dst", reg.RAX)
	for i, r := range packed {
		g.VMOVUPS(r, dst.Offset(i*vectorBytes))
	}
	g.next()

	// A masked store instruction is slow on AMD, and Dst need not hold Old yet.
	g.Label("masked")
	g.NOTL(reg.EBX)
	g.broadcast(reg.EBX, v2)
	old := g.stream("Old", reg.RAX)
	for i, r := range packed {
		g.VPSLLVD(g.signShifts(8*i, 32), v2, v1)
		g.VBLENDVPS(v1, old.Offset(i*vectorBytes), r, r)
	}
	g.JMP(operand.LabelRef("write"))
}

// affine takes four lanes at a time from load to store, in the first four
// registers of the accumulator.
func (g *generator) affine(op isa.Op, source isa.Source) {
	a, addend, factor, base := g.stream("A", reg.RAX), acc[1], acc[2], acc[3]
	g.MOVL(instrField("Imm"), reg.ECX)
	g.VBROADCASTSD(operand.Mem{Base: scalars, Index: reg.RCX, Scale: 8}, factor)
	var b operand.Mem
	switch op {
	case isa.StoreAffine:
		g.VBROADCASTSD(g.scalar("B", reg.RCX), addend)
	case isa.StoreStep:
		b = g.stream("B", reg.RCX)
	}
	widen := func(block operand.Mem, i int, into reg.VecPhysical) {
		if four := block.Offset(i * vectorBytes / 2); source == isa.Float {
			g.VCVTPS2PD(four, into)
		} else {
			g.VCVTDQ2PD(four, into)
			g.VMULPD(g.doubles(1.0/fixedOne), into, into)
		}
	}
	g.round(source, func(i int) reg.VecPhysical {
		widen(a, i, acc[0])
		if op == isa.StoreAffine {
			g.VADDPD(addend, acc[0], acc[0])
		}
		g.VMULPD(factor, acc[0], acc[0])
		if op == isa.StoreStep {
			widen(b, i, base)
			g.VADDPD(base, acc[0], acc[0])
		}
		return acc[0]
	})
}

// round converts vectors of four lanes to cells, and leaves them intact for the twin.
func (g *generator) round(source isa.Source, vector func(i int) reg.VecPhysical) {
	switch source {
	case isa.Fixed:
		g.VMOVUPD(g.doubles(fixedOne), v2)
	case isa.Uint:
		g.VMOVUPD(g.doubles(signBit), v2)
	}
	for i := range acc {
		r := vector(i)
		half := [...]reg.VecPhysical{packed[i/2], v0}[i%2].AsX()
		switch source {
		case isa.Float:
			g.VCVTPD2PSY(r, half)
		case isa.Fixed:
			g.VMULPD(v2, r, v1)
			g.VCVTPD2DQY(v1, half)
		default:
			g.roundWhole(source, i, half)
		}
		if i%2 == 1 {
			g.VINSERTF128(operand.U8(1), half, packed[i/2], packed[i/2])
		}
	}
	if source == isa.Uint {
		for _, r := range packed {
			g.VPXOR(g.words(signBit), r, r)
		}
	}
	if source == isa.Int || source == isa.Uint {
		g.NOTL(reg.ECX)
		g.TESTL(reg.EBX, reg.ECX)
		g.yieldUnless(g.JEQ)
	}
}

// roundWhole converts four lanes to integers and gathers which survive the trip
// back: those that are not fractions, NaN or out of range.
func (g *generator) roundWhole(source isa.Source, i int, half reg.Register) {
	if source == isa.Uint {
		g.VSUBPD(v2, acc[i], v1)
		g.VCVTPD2DQY(v1, half)
		g.VCVTDQ2PD(half, v1)
		g.VADDPD(v2, v1, v1)
	} else {
		g.VCVTPD2DQY(acc[i], half)
		g.VCVTDQ2PD(half, v1)
	}
	g.VCMPPD(predicates[isa.Equal], v1, acc[i], v1)
	g.gather(g.VMOVMSKPD, v1, i, 4)
}

// reduce folds packed into v0.
func (g *generator) reduce(combine func(...operand.Op)) {
	combine(packed[0], packed[1], v0)
	combine(packed[2], packed[3], v1)
	combine(v0, v1, v0)
}

// requireConverted looks for the lowest integer, which a failed conversion gives.
func (g *generator) requireConverted() {
	g.reduce(g.VPMINSD)
	g.VPCMPEQD(g.words(signBit), v0, v0)
	g.VTESTPS(v0, v0)
	g.yieldUnless(g.JEQ)
}

// narrowFloat relies on float64 having more than twice the digits of float32:
// rounding one operation on float32 values to float64 first changes nothing.
func (g *generator) narrowFloat(op isa.Op) {
	a := g.stream("A", reg.RAX)
	g.VBROADCASTSS(instrField("Imm"), v2)
	if op == isa.StoreOffset {
		for i, r := range packed {
			g.VADDPS(a.Offset(i*vectorBytes), v2, r)
		}
		return
	}

	// Scaling by a power of two is exact unless it underflows, and what is lost then
	// is too small to move the sum, unless b is tiny too. Subtracting one sets the
	// high bits of the exponent for zero, so only a tiny b is left without any.
	b := g.stream("B", reg.RCX)
	exponent, minusOne, least := acc[0], acc[1], acc[2]
	g.VMOVUPS(g.words(0x7000_0000), exponent)
	g.VPCMPEQD(minusOne, minusOne, minusOne)
	for i, r := range packed {
		high := [...]reg.VecPhysical{least, v1}[min(i, 1)]
		g.VMOVUPS(b.Offset(i*vectorBytes), v0)
		g.VMULPS(a.Offset(i*vectorBytes), v2, r)
		g.VADDPS(v0, r, r)
		g.VPADDD(minusOne, v0, high)
		g.VPAND(exponent, high, high)
		if i > 0 {
			g.VPMINUD(high, least, least)
		}
	}
	g.VPADDD(minusOne, least, least)
	g.VTESTPS(least, least)
	g.yieldUnless(g.JEQ)
}

// narrowFixed works in integers, and leaves saturation to the twin.
func (g *generator) narrowFixed(op isa.Op) {
	a := g.stream("A", reg.RAX)
	shift, fraction, bias, one, overflow := acc[0], acc[1], acc[2], acc[3], acc[4]
	base, step := acc[5], acc[6]
	var b operand.Mem
	if op == isa.StoreOffset {
		b = a
		g.VBROADCASTSS(instrField("Imm"), step)
	} else {
		b = g.stream("B", reg.RCX)
		g.VBROADCASTSS(instrField("Imm"), shift)
		g.VMOVUPS(g.words(1), one)
		g.VPSLLVD(shift, one, fraction)
		g.VPSUBD(one, fraction, fraction)
		g.VPSRLD(operand.U8(1), fraction, bias)
	}
	g.VPXOR(overflow, overflow, overflow)
	for i, r := range packed {
		g.VMOVUPS(b.Offset(i*vectorBytes), base)
		if op == isa.StoreScaledSum {
			// The bias is just under a half, and an odd sum supplies the rest: ties go to even.
			g.VMOVUPS(a.Offset(i*vectorBytes), v0)
			g.VPSRAVD(shift, v0, v1)
			g.VPXOR(base, v1, step)
			g.VPAND(one, step, step)
			g.VPAND(fraction, v0, v0)
			g.VPADDD(bias, v0, v0)
			g.VPADDD(v0, step, step)
			g.VPSRLVD(shift, step, step)
			g.VPADDD(v1, step, step)
		}
		g.VPADDD(step, base, r)
		g.VPXOR(r, base, v0)
		g.VPXOR(r, step, v1)
		g.VPAND(v0, v1, v0)
		g.VPOR(v0, overflow, overflow)
	}
	g.VTESTPS(overflow, overflow)
	g.yieldUnless(g.JEQ)
}
