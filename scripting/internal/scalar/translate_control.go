package scalar

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

func (t *translator) control() bool {
	switch o := t.o; o.code {
	case ir.Test:
		t.Do(x.CMP, tagAt(o.a), x.Imm(0))
		t.decide(x.NotEqual)
	case ir.Less, ir.LessEqual, ir.LessK, ir.LessEqualK, ir.GreaterK, ir.GreaterEqualK:
		t.order()
	case identicalK:
		t.Do(x.CMP, bitsAt(o.a), t.wide(bitsOf(o.k)))
		t.branch(x.NotEqual, o.next)
		t.Do(x.CMP, tagAt(o.a), t.tagOf(o.k))
		t.decide(x.Equal)
	case ir.EqualK:
		return t.equalText()
	case ir.Equal:
		t.equal()
	case ir.ForPrepare:
		t.number(o.a + 1)
		start := t.number(o.a)
		step := t.number(o.a+2, start)
		before := t.fresh(start, step)
		t.Do(x.MOVAPS, before, start)
		t.Do(x.SUBSD, before, step)
		t.setNumber(o.a, before)
		t.branch(x.Always, o.target)
	case ir.Call:
		if o.b == ir.Open {
			return false
		}
		t.call()
	case ir.Return:
		if o.b == ir.Open {
			return false
		}
		t.ret()
	case ir.ForLoop:
		t.count()
	case ir.Iterate:
		t.iterate()
	case ir.Continue:
		t.Do(x.MOV, x.AX, tagAt(o.a+3))
		t.Do(x.OR, x.AX, bitsAt(o.a+3))
		t.branch(x.Equal, o.next)
		t.charge(x.Imm(o.n))
		t.move(o.a+2, o.a+3)
		t.branch(x.Always, o.target)
	default:
		return false
	}
	return true
}

func (t *translator) order() {
	o := t.o
	low, high := t.number(o.a), spare
	if o.code >= ir.LessK {
		t.float(o.k.Float())
	} else {
		high = t.number(o.b, low)
	}
	if o.code >= ir.GreaterK {
		low, high = high, low
	}
	t.Do(x.UCOMISD, high, low)
	if o.code == ir.Less || o.code == ir.LessK || o.code == ir.GreaterK {
		t.decide(x.Above)
	} else {
		t.decide(x.AboveOrEqual)
	}
}

// equal leaves to Go what has the same bits and is not identical, or may be NaN.
func (t *translator) equal() {
	o := t.o
	t.Do(x.MOV, x.CX, bitsAt(o.a))
	t.Do(x.CMP, x.CX, bitsAt(o.b))
	t.branch(x.NotEqual, o.next)
	t.Do(x.MOV, x.AX, tagAt(o.a))
	t.require(x.AX, x.Equal, tagAt(o.b))
	t.Do(x.MOVQ, scratch, x.CX)
	t.Do(x.UCOMISD, scratch, scratch)
	t.exitIf(x.Unordered)
	t.branch(x.Always, o.target)
}

// equalText tells a string from a constant by its length or its ends, or else leaves that to Go.
func (t *translator) equalText() bool {
	o, text := t.o, t.o.k.Text()
	if text == "" {
		return false
	}
	t.Do(x.CMP, bitsAt(o.a), t.wide(bitsOf(o.k)))
	t.branch(x.NotEqual, o.next)
	t.Do(x.MOV, x.CX, tagAt(o.a))
	t.Do(x.CMP, x.CX, t.wide(address(t, unsafe.StringData(text))))
	t.branch(x.Equal, o.target)
	t.require(x.CX, x.NotEqual, numberTagReg)
	for _, i := range [...]int{0, len(text) - 1} {
		t.Do(x.MOVZX8, x.AX, x.CX.At(int32(i)))
		t.Do(x.CMP, x.AX, x.Imm(text[i]))
		t.branch(x.NotEqual, o.next)
	}
	t.exitIf(x.Always)
	return true
}

// count is a ForLoop.
func (t *translator) count() {
	o, round := t.o, t.Label()
	next := t.fresh()
	t.Do(x.MOVSD, scratch, bitsAt(o.a+2))
	t.Do(x.MOVSD, spare, bitsAt(o.a+1))
	t.Do(x.MOVSD, next, bitsAt(o.a))
	t.Do(x.ADDSD, next, scratch)
	rising := t.Label()
	t.Do(x.UCOMISD, scratch, zero)
	t.Jump(x.Above, rising)
	t.Do(x.UCOMISD, next, spare) // If the step is NaN, so is the counter.
	t.Jump(x.AboveOrEqual, round)
	t.leaveTo(o.next)
	t.Place(rising)
	t.Do(x.UCOMISD, spare, next)
	t.branch(x.Below, o.next)
	t.Place(round)
	t.charge(x.Imm(o.n))
	t.Do(x.MOVSD, bitsAt(o.a), next)
	t.setNumber(o.a+3, next)
	t.branch(x.Always, o.target)
}

// leaveTo goes to an op from the middle of the code of this one.
func (t *translator) leaveTo(to *op) {
	t.branch(x.Always, to)
	if t.follows(to) {
		t.Jump(x.Always, t.places[to.pc].label)
	}
}

// iterate does a round of ipairs.
func (t *translator) iterate() {
	o := t.o
	if o.c > 2 {
		t.exitIf(x.Always)
		return
	}
	t.requireIdentical(o.a, t.program.machine.ipairs)
	t.table(o.a + 1)
	last := t.number(o.a + 2)
	t.whole(x.CX, last)
	index, found := t.fresh(last), t.Label()
	t.Do(x.MOVAPS, index, last)
	t.Do(x.ADDSD, index, t.float(1))

	ended := t.Label()
	t.item(ended)
	t.Do(x.MOV, x.CX, x.AX)
	t.Do(x.OR, x.CX, x.DX)
	t.Jump(x.NotEqual, found)
	t.Place(ended)
	t.leaveTo(o.done)

	t.Place(found)
	t.resolveIfHandle()
	t.charge(x.Imm(o.n))
	t.setValue(o.a+4, x.AX, x.DX)
	t.setNumber(o.a+2, index)
	t.setNumber(o.a+3, index)
	t.branch(x.Always, o.target)
}

func (t *translator) builtin() bool {
	o := t.o
	switch o.code {
	case callPairs, callIpairs:
		t.requireIdentical(o.a, o.k)
		t.table(o.a + 1)
		iterator, start := t.program.machine.pairs, value{}
		if o.code == callIpairs {
			iterator, start = t.program.machine.ipairs, heap.Number(0)
		}
		t.setConstant(o.a, iterator)
		t.setConstant(o.a+2, start)
	case callType:
		t.requireIdentical(o.a, o.k)
		known := t.Label()
		t.Do(x.MOV, x.CX, x.Imm(heap.KindNumber))
		t.jumpIf(tagAt(o.a+1), x.Equal, numberTagReg, known)
		t.kind(x.CX, o.a+1)
		t.require(x.CX, x.BelowOrEqual, x.Imm(heap.KindFunction))
		t.Place(known)
		t.element(x.CX, t.wide(address(t, &t.program.machine.typeNames)))
		t.copyValue(tagAt(o.a), x.CX.At(0))
		t.of[o.a] = fact{}
	case callSetMetatable:
		t.requireIdentical(o.a, o.k)
		t.setMetatable()
	case callInsert:
		t.requireIdentical(o.a, o.k)
		t.table(o.a + 1)
		t.push(o.a + 2)
	case callAlive:
		t.requireIdentical(o.a, o.k)
		t.alive()
	default:
		return false
	}
	return true
}
