//go:build avogen

package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// predicates are the ordered, quiet immediates of VCMPPD: false with a NaN.
var predicates = map[isa.Op]operand.U8{
	isa.Less: 0x11, isa.LessEq: 0x12, isa.Greater: 0x1e, isa.GreaterEq: 0x1d, isa.Equal: 0x00,
	isa.CellsBelow: 0x11, isa.CellsAbove: 0x1e,
}

var live = operand.Mem{Base: masks, Disp: isa.Live * 4}

// gather collects in CX the sign bits of vector i of a group.
func (g *generator) gather(movemask func(from, to operand.Op), v reg.Register, i, lanes int) {
	if i == 0 {
		movemask(v, reg.ECX)
		return
	}
	movemask(v, reg.R13L)
	g.SHLL(operand.U8(i*lanes), reg.R13L)
	g.ORL(reg.R13L, reg.ECX)
}

func (g *generator) putMask() {
	g.ANDL(live, reg.ECX)
	g.MOVL(reg.ECX, g.mask("Dst", reg.RAX))
}

func (g *generator) compare(op isa.Op, source isa.Source) {
	a := g.operandA(source)
	for i, r := range acc {
		g.VCMPPD(predicates[op], a(i, v0), r, v0)
		g.gather(g.VMOVMSKPD, v0, i, 4)
	}
	g.putMask()
}

func (g *generator) compareCells(op isa.Op, source isa.Source) {
	block := g.stream("A", reg.RAX)
	g.VBROADCASTSS(instrField("Imm"), v2)
	for i, r := range packed {
		g.VMOVUPS(block.Offset(i*vectorBytes), r)
		switch {
		case source == isa.Float:
			g.VCMPPS(predicates[op], v2, r, r)
		case op == isa.CellsBelow:
			g.VPCMPGTD(r, v2, r)
		case op == isa.CellsAbove:
			g.VPCMPGTD(v2, r, r)
		default:
			g.VPCMPEQD(v2, r, r)
		}
		g.gather(g.VMOVMSKPS, r, i, 8)
	}
	g.putMask()
}

func (g *generator) logic(op isa.Op) {
	if op == isa.Spread {
		g.MOVQ(g.scalar("A", reg.RAX), reg.RAX)
		g.ADDQ(reg.RAX, reg.RAX) // Drops the sign.
		g.NEGQ(reg.RAX)
		g.SBBL(reg.ECX, reg.ECX)
		g.putMask()
		return
	}
	g.MOVL(g.mask("B", reg.RAX), reg.ECX)
	if op == isa.AndNot {
		g.NOTL(reg.ECX)
	}
	if a := g.mask("A", reg.RAX); op == isa.Or {
		g.ORL(a, reg.ECX)
	} else {
		g.ANDL(a, reg.ECX)
	}
	g.putMask()
}
