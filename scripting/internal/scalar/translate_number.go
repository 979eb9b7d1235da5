package scalar

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

// fresh returns an XMM that has no copy in it. They are taken in turn, but for the operands that are in use.
func (t *translator) fresh(inUse ...x.XMM) x.XMM {
	for {
		t.lastXMM = max((t.lastXMM+1)%zero, firstCached)
		if !slices.Contains(inUse, t.lastXMM) {
			break
		}
	}
	for i := range t.of {
		if t.of[i].xmm == t.lastXMM {
			t.of[i].xmm = scratch
		}
	}
	return t.lastXMM
}

// number returns an XMM with the number that is in a register. It must not be changed.
func (t *translator) number(r uint8, inUse ...x.XMM) x.XMM {
	f := &t.of[r]
	if !f.number {
		t.require(tagAt(r), x.Equal, numberTagReg)
	}
	if f.xmm == scratch {
		*f = fact{number: true, xmm: t.fresh(inUse...)}
		t.Do(x.MOVSD, f.xmm, bitsAt(r))
	}
	return f.xmm
}

// float returns a constant in spare, through AX.
func (t *translator) float(f float64) x.XMM {
	t.Do(x.MOV, x.AX, x.Imm(math.Float64bits(f)))
	t.Do(x.MOVQ, spare, x.AX)
	return spare
}

func (t *translator) setNumber(r uint8, from x.XMM) {
	if !t.of[r].number {
		t.Do(x.MOV, tagAt(r), numberTagReg)
	}
	t.Do(x.MOVSD, bitsAt(r), from)
	t.of[r] = fact{number: true, xmm: from}
}

// convert returns a fresh XMM. Clearing it first spares a wait for what it held.
func (t *translator) convert(in x.Instruction, from x.Operand) x.XMM {
	to := t.fresh()
	t.Do(x.XORPS, to, to)
	t.Do(in, to, from)
	return to
}

// whole leaves a number in a general register, and requires that to be exact.
func (t *translator) whole(to x.Reg, from x.XMM) {
	t.Do(x.CVTTSD2SI, to, from)
	t.Do(x.XORPS, spare, spare)
	t.Do(x.CVTSI2SD, spare, to)
	t.Do(x.UCOMISD, spare, from)
	t.exitIf(x.NotEqual)
	t.exitIf(x.Unordered)
}

// operands returns those of arithmetic, in the order that the script has them.
func (t *translator) operands() (a, b x.XMM) {
	o := t.o
	a = t.number(o.b)
	switch {
	case o.code == subtractFromK || o.code == divideIntoK:
		return t.float(o.k.Float()), a
	case o.code >= ir.AddK && o.code <= ir.ModuloK:
		return a, t.float(o.k.Float())
	case o.code <= ir.Modulo || o.code == ir.Min || o.code == ir.Max:
		return a, t.number(o.c, a)
	}
	return a, a
}

// An sse is the instruction for an op, and whether that can give negative zero.
type sse struct {
	x.Instruction
	signed bool
}

var sses = map[code]sse{
	ir.Add: {x.ADDSD, false}, ir.AddK: {x.ADDSD, false},
	ir.Subtract: {x.SUBSD, false}, ir.SubtractK: {x.SUBSD, false}, subtractFromK: {x.SUBSD, false}, ir.Negate: {x.SUBSD, false},
	ir.Multiply: {x.MULSD, true}, ir.MultiplyK: {x.MULSD, true}, ir.Square: {x.MULSD, false},
	ir.Divide: {x.DIVSD, true}, ir.DivideK: {x.DIVSD, true}, divideIntoK: {x.DIVSD, true},
	ir.Modulo: {x.SUBSD, false}, ir.ModuloK: {x.SUBSD, false},
	ir.Sqrt: {x.SQRTSD, false}, ir.Floor: {x.FLOORSD, false}, ir.Ceil: {x.CEILSD, true}, ir.Abs: {x.ANDPS, false},
	ir.Min: {x.MINSD, false}, ir.Max: {x.MAXSD, false},
}

func (t *translator) arithmetic() bool {
	in, ok := sses[t.o.code]
	if !ok {
		return false
	}
	a, b := t.operands()
	switch t.o.code {
	case ir.Modulo, ir.ModuloK:
		t.Do(x.MOVAPS, scratch, a)
		t.Do(x.DIVSD, scratch, b)
		t.Do(x.FLOORSD, scratch, scratch)
		t.Do(x.MULSD, scratch, b)
		b = scratch
	case ir.Negate:
		a = zero
	case ir.Abs:
		b = t.float(math.Float64frombits(math.MaxInt64))
	case ir.Min, ir.Max: // The instruction gives its second operand if either is NaN.
		a, b = b, a
	}
	result := t.fresh(a, b)
	t.Do(x.MOVAPS, result, a)
	t.Do(in.Instruction, result, b)
	if in.signed {
		t.Do(x.ADDSD, result, zero)
	}
	t.setNumber(t.o.a, result)
	return true
}
