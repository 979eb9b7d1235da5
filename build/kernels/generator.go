//go:build avogen

package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is 256 bits in a register or in memory. Of an operation's two
// inputs, only the second may be in memory.
type value = operand.Op

// A generator writes kernels as expressions: each operation reads its inputs
// in Go's order and returns a fresh register.
type generator struct {
	*build.Context
	constants map[string]operand.Mem
}

func newGenerator() *generator {
	return &generator{build.NewContext(), map[string]operand.Mem{}}
}

// kernel emits one function. It is the only way to do so, which ensures that
// none lets its arguments escape, or leaves the upper halves of the registers
// dirty to slow down the SSE code that Go compiles.
func (g *generator) kernel(name, signature string, body func()) {
	g.Function(name + "AVX2")
	g.Attributes(attr.NOSPLIT)
	g.Pragma("noescape")
	g.SignatureExpr(signature)
	body()
	g.VZEROUPPER()
	g.RET()
}

// vector returns read-only data, which kernels share by name.
func (g *generator) vector(name string, quads [4]uint64) value {
	if _, ok := g.constants[name]; !ok {
		g.constants[name] = g.StaticGlobal(name)
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, q := range quads {
			g.AppendDatum(operand.U64(q))
		}
	}
	return g.constants[name]
}

// laneBits holds 1 << i in 32-bit lane i.
func (g *generator) laneBits() value {
	return g.vector("laneBits", [4]uint64{2<<32 | 1, 8<<32 | 4, 32<<32 | 16, 128<<32 | 64})
}

// constant stores four copies of q, since an AVX2 operand cannot broadcast.
func (g *generator) constant(q uint64) value {
	return g.vector(fmt.Sprintf("k%016x", q), [4]uint64{q, q, q, q})
}

func (g *generator) u32(x uint32) value  { return g.constant(uint64(x)<<32 | uint64(x)) }
func (g *generator) f32(x float32) value { return g.u32(math.Float32bits(x)) }
func (g *generator) f64(x float64) value { return g.constant(math.Float64bits(x)) }

// apply emits an instruction, whose operands the assembler takes backwards.
func (g *generator) apply(instruction func(...operand.Op), inputs ...value) value {
	var operands []operand.Op
	for i := range inputs {
		operands = append(operands, inputs[len(inputs)-1-i])
	}
	result := g.YMM()
	instruction(append(operands, result)...)
	return result
}

func (g *generator) load(v value) value   { return g.apply(g.VMOVUPS, v) }
func (g *generator) and(a, b value) value { return g.apply(g.VANDPS, a, b) }
func (g *generator) or(a, b value) value  { return g.apply(g.VORPS, a, b) }
func (g *generator) xor(a, b value) value { return g.apply(g.VXORPS, a, b) }

// pointer loads the address of a slice parameter's first element.
func (g *generator) pointer(param string) reg.Register {
	return g.Load(g.Param(param).Base(), g.GP64())
}

// Predicates of the floating-point comparisons. All are false for NaN.
const (
	equal   = operand.U8(0x00)
	less    = operand.U8(0x11)
	atMost  = operand.U8(0x12)
	atLeast = operand.U8(0x1d)
	greater = operand.U8(0x1e)
)
