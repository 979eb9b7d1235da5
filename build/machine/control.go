//go:build avogen

package main

import (
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

const instrBytes = unsafe.Sizeof(isa.Instr{})

var (
	instrShift  = operand.U8(bits.TrailingZeros(uint(instrBytes)))
	groupShift  = operand.U8(bits.TrailingZeros(groupBytes))
	cellShift   = operand.U8(2)
	yieldSymbol = operand.NewDataAddr(operand.Symbol{Name: "·yield"}, 0)
)

// begin starts a symbol that is jumped to, and shares its caller's frame.
func (g *generator) begin(name string) {
	g.Function(name)
	g.Attributes(attr.NOSPLIT | attr.NOFRAME)
	g.SignatureExpr("func()")
}

// jump leaves the current symbol. avo only knows jumps to labels, so it is told
// that this one is a return.
func (g *generator) jump(to operand.Op) {
	g.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{to}, Inputs: []operand.Op{to}, IsTerminal: true})
}

func (g *generator) dispatch() {
	g.MOVWQZX(instrField("Kernel"), reg.RAX)
	g.jump(operand.Mem{Base: table, Index: reg.RAX, Scale: 8})
}

// setPrefetch sets the lane to prefetch for the current group. It claims AX.
func (g *generator) setPrefetch() {
	g.LEAQ(operand.Mem{Base: offset, Disp: lookahead}, ahead)
	g.SHRQ(cellShift, ahead)
	g.MOVQ(ahead, reg.RAX)
	g.SUBQ(stateField("BlockEnd"), reg.RAX)
	g.JLT(operand.LabelRef("aimed"))
	g.MOVQ(stateField("NextBlock"), ahead)
	g.ADDQ(reg.RAX, ahead)
	g.Label("aimed")
}

func (g *generator) next() {
	g.ADDQ(operand.U8(instrBytes), pc)
	g.dispatch()
}

func (g *generator) entry() {
	g.Function("resume")
	g.Attributes(attr.NOSPLIT | attr.NOFRAME)
	g.Pragma("noescape")
	g.Doc("resume runs an isa.State until its last group ends, or an instruction is left to its twin.")
	g.SignatureExpr("func(state *byte)")
	g.Load(g.Param("state"), state)
	g.LEAQ(g.table, table)
	g.MOVQ(stateField("Cells"), cells)
	g.MOVQ(stateField("Scalars"), scalars)
	g.MOVQ(stateField("Temps"), temps)

	g.MOVQ(stateField("PC"), pc)
	g.SHLQ(instrShift, pc)
	g.ADDQ(stateField("Code"), pc)
	g.MOVQ(stateField("Group"), offset)
	g.MOVQ(stateField("MasksPerGroup"), masks)
	g.IMULQ(offset, masks)
	g.SHLQ(operand.U8(2), masks)
	g.ADDQ(stateField("Masks"), masks)
	g.SHLQ(groupShift, offset)
	for i, r := range acc {
		g.VMOVUPD(stateField("Acc").Offset(i*vectorBytes), r)
	}
	g.VMOVUPS(stateField("Total"), total)
	g.setPrefetch()
	g.dispatch()
}

// yield returns to Go with the current instruction still to run.
func (g *generator) yield() {
	g.begin("yield")
	for i, r := range acc {
		g.VMOVUPD(r, stateField("Acc").Offset(i*vectorBytes))
	}
	g.SUBQ(stateField("Code"), pc)
	g.SHRQ(instrShift, pc)
	g.MOVQ(pc, stateField("PC"))
	g.leave()
}

func (g *generator) leave() {
	g.SHRQ(groupShift, offset)
	g.MOVQ(offset, stateField("Group"))
	g.VMOVUPS(total, stateField("Total"))
	g.VZEROUPPER()
	g.RET()
}

func (g *generator) end() {
	g.MOVQ(stateField("MasksPerGroup"), reg.RAX)
	g.MOVQ(stateField("EndGroup"), reg.RBX)
	g.SHLQ(groupShift, reg.RBX)
	g.MOVQ(stateField("Code"), pc)
	g.Label("advance")
	g.ADDQ(operand.U32(groupBytes), offset)
	g.CMPQ(offset, reg.RBX)
	g.JGE(operand.LabelRef("done"))
	g.LEAQ(operand.Mem{Base: masks, Index: reg.RAX, Scale: 4}, masks)
	g.CMPL(operand.Mem{Base: masks, Disp: isa.Live * 4}, operand.U8(0))
	g.JEQ(operand.LabelRef("advance"))
	g.setPrefetch()
	g.dispatch()
	g.Label("done")
	g.leave()
}

func (g *generator) skip() {
	g.CMPL(g.mask("Mask", reg.RAX), operand.U8(0))
	g.JNE(operand.LabelRef("stay"))
	g.MOVL(instrField("Imm"), reg.EAX)
	g.SHLQ(instrShift, reg.RAX)
	g.ADDQ(reg.RAX, pc)
	g.next()
	g.Label("stay")
}

func (g *generator) exit() {
	g.MOVL(g.mask("Mask", reg.RAX), reg.ECX)
	g.ANDL(live, reg.ECX)
	g.JNE(operand.LabelRef("taken"))
	g.next()
	g.Label("taken")
	g.XORL(reg.ECX, live)
	g.ORL(reg.ECX, stateField("Exits"))
	g.LEAQ(operand.Mem{Base: offset, Disp: groupBytes}, reg.RAX)
	g.SHRQ(groupShift, reg.RAX)
	g.MOVQ(reg.RAX, stateField("EndGroup"))
}

// yieldUnless hands the instruction to its twin unless the given jump is taken.
func (g *generator) yieldUnless(jump func(operand.Op)) {
	jump(operand.LabelRef("usual"))
	g.jump(yieldSymbol)
	g.Label("usual")
}
