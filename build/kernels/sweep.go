//go:build avogen

package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sweep is the frame of a kernel over fields, whose parameters end with
// "k uint32, live []uint64, n int": a uniform operand, the bitplane, and a
// count of lanes that is a multiple of eight.
type sweep struct {
	*generator
	lane reg.Register
	k    value
}

// A store writes eight results to dst. Dead lanes get src instead.
type store func(dst, result, src value)

// sweep emits a kernel that takes the given fields before the usual parameters.
func (g *generator) sweep(name, fields string, body func(sweep)) {
	g.kernel(name, "func("+fields+", k uint32, live []uint64, n int)", func() {
		body(sweep{g, g.GP64(), g.broadcast(g.Load(g.Param("k"), g.GP32()))})
	})
}

func (g *generator) broadcast(r reg.Register) value {
	x := g.XMM()
	g.VMOVD(r, x)
	return g.apply(g.VPBROADCASTD, x)
}

// field addresses the current group of a []uint32 parameter.
func (s sweep) field(param string) value {
	return operand.Mem{Base: s.pointer(param), Index: s.lane, Scale: 4}
}

// fields addresses the current group of each slice of a *[n][]uint32 parameter.
func (s sweep) fields(param string, n int) []value {
	array := s.Dereference(s.Param(param))
	fields := make([]value, n)
	for i := range fields {
		fields[i] = operand.Mem{Base: s.Load(array.Index(i).Base(), s.GP64()), Index: s.lane, Scale: 4}
	}
	return fields
}

// groups walks the bitplane and emits group twice: Wide for full words, and
// WideMask for mixed ones. Walking it here makes a block cost a single call.
// whole, if given, emits a full word at once, in place of the Wide loop.
func (s sweep) groups(group func(store), whole func()) {
	// Spin's pointers leave three free registers, so n stays on the stack.
	count, err := s.Param("n").Resolve()
	if err != nil {
		panic(err)
	}
	n, word, stop := count.Addr, s.GP64(), s.GP64()
	advance := func(loop operand.LabelRef) {
		s.ADDQ(operand.U8(8), s.lane)
		s.CMPQ(s.lane, stop)
		s.JLT(loop)
		s.JMP(operand.LabelRef("word"))
	}

	s.XORQ(s.lane, s.lane)
	s.Label("word")
	s.CMPQ(s.lane, n)
	s.JGE(operand.LabelRef("done"))
	s.MOVQ(s.lane, word)
	s.SHRQ(operand.U8(6), word)
	s.MOVQ(operand.Mem{Base: s.pointer("live"), Index: word, Scale: 8}, word)
	s.LEAQ(operand.Mem{Base: s.lane, Disp: 64}, stop)
	s.CMPQ(stop, n)
	s.CMOVQGT(n, stop)
	s.CMPQ(word, operand.I8(-1))
	s.JNE(operand.LabelRef("mixed"))

	if whole != nil {
		s.LEAQ(operand.Mem{Base: s.lane, Disp: 64}, word)
		s.CMPQ(word, stop)
		s.JNE(operand.LabelRef("wide"))
		whole()
		s.JMP(operand.LabelRef("skip"))
	}

	s.Label("wide")
	group(func(dst, result, _ value) { s.VMOVUPS(result, dst) })
	advance("wide")

	s.Label("skip")
	s.MOVQ(stop, s.lane)
	s.JMP(operand.LabelRef("word"))

	// A masked store is slow on AMD, so dead lanes are blended from the source.
	s.Label("mixed")
	s.TESTQ(word, word)
	s.JEQ(operand.LabelRef("skip"))
	dead := s.apply(s.VPCMPEQD, s.and(s.broadcast(word.As32()), s.laneBits()), s.u32(0))
	group(func(dst, result, src value) { s.VMOVUPS(singles{s.generator}.choose(dead, src, result), dst) })
	s.SHRQ(operand.U8(8), word)
	advance("mixed")

	s.Label("done")
}
