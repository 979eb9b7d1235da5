package scalar

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

// Native code calls a closure whose program has an entry, and returns to a caller that has
// one, as fast does. Where it finds no entry, it leaves the op that it has come to to Go.

// pastFrame loads the address just past the innermost frame.
func (t *translator) pastFrame(to x.Reg) {
	t.Do(x.MOV, to, x.Imm(frameSize))
	t.Do(x.IMUL, to, machineReg.At(machineFrames+length))
	t.Do(x.ADD, to, machineReg.At(machineFrames))
}

// goOn goes to the op in AX, which may be in another program.
func (t *translator) goOn() {
	stay := t.Label()
	t.Do(x.MOV, x.CX, x.AX.At(opNative))
	t.jumpIf(x.CX, x.BelowOrEqual, x.Imm(warming), stay)
	t.JumpTo(x.CX)
	t.Place(stay)
	t.Return()
}

// calleeProgram requires a Call to be of a closure that is linked for its context, and loads the program.
func (t *translator) calleeProgram(fn, to x.Reg) {
	o := t.o
	t.Do(x.MOV, fn, tagAt(o.a))
	t.require(bitsAt(o.a), x.Equal, x.Imm(heap.KindFunction))
	t.require(fn, x.NotEqual, numberTagReg)
	t.require(fn.At(functionCode), x.Equal, t.wide(typeWord(&ir.Code{})))
	t.Do(x.MOV, to, fn.At(functionCode+word))
	if o.source.Context == nil {
		t.Do(x.MOV, to, to.At(codeGeneric))
	} else {
		t.Do(x.MOV, to, to.At(codeRecent))
	}
	t.require(to, x.NotEqual, null)
	t.require(to.At(sourceContext), x.Equal, t.wide(address(t, o.source.Context)))
	t.Do(x.MOVZX8, x.AX, to.At(sourceVariadic))
	t.require(x.AX, x.Equal, x.Imm(0))
	t.require(to.At(sourceParams), x.BelowOrEqual, x.Imm(o.b))
	t.Do(x.MOV, to, to.At(sourceLinked+word))
	t.require(to, x.NotEqual, null)
}

// typeWord returns the first word of an interface that holds v.
func typeWord(v any) x.Imm { return *(*x.Imm)(unsafe.Pointer(&v)) }

func (t *translator) call() {
	const fn, p, callee, base, room = x.R8, x.R9, x.R10, x.R11, x.DX
	o, caller := t.o, callee.At(-frameSize)
	t.calleeProgram(fn, p)
	t.Do(x.MOV, x.AX, machineReg.At(machineFrames+length))
	t.require(x.AX, x.Below, machineReg.At(machineFrames+capacity))
	t.pastFrame(callee)
	t.Do(x.MOV, room, caller.Plus(frameRoom))
	t.Do(x.SUB, room, x.Imm(o.source.Depth)+1)
	t.require(room, x.Less.Not(), x.Imm(ir.MaxDepth))
	t.Do(x.MOV, base, caller.Plus(frameBase))
	t.Do(x.ADD, base, x.Imm(o.a)+1)
	t.Do(x.LEA, x.AX, base.At(ir.Registers))
	t.require(x.AX, x.BelowOrEqual, machineReg.At(machineStack+length))
	t.Do(x.MOV, x.AX, p.At(programCost))
	t.charge(x.AX)

	t.Do(x.MOV, caller.Plus(frameAt), t.wide(address(t, o)))
	t.Do(x.ADD, machineReg.At(machineFrames+length), x.Imm(1))
	t.Do(x.MOV, callee.At(frameFunction), fn)
	t.Do(x.MOV, callee.At(frameProgram), p)
	t.Do(x.MOV, callee.At(frameBase), base)
	t.Do(x.SUB, base, x.Imm(1))
	t.Do(x.MOV, callee.At(frameResults), base)
	t.Do(x.MOV, callee.At(frameWant), x.Imm(o.c))
	t.Do(x.MOV, callee.At(frameRoom), room)
	t.Do(x.MOV, x.AX, caller.Plus(frameRoom+word))
	t.Do(x.MOV, callee.At(frameRoom+word), x.AX)
	t.Do(x.MOV32, callee.At(frameEntered), x.Imm(called))
	t.Do(x.ADD, frameReg, (x.Imm(o.a)+1)*valueSize)
	t.Do(x.MOV, x.AX, p.At(programBody))
	t.goOn()
}

// ret is a Return to a frame that wants no more than one.
func (t *translator) ret() {
	const past, want = x.R10, x.DX
	o, delivered := t.o, t.Label()
	own, caller := past.At(-frameSize), past.At(-2*frameSize)
	t.pastFrame(past)
	t.Do(x.MOV, want, own.Plus(frameWant))
	t.require(want, x.BelowOrEqual, x.Imm(1))
	t.jumpIf(want, x.Equal, x.Imm(0), delivered)
	t.Do(x.MOV, x.CX, own.Plus(frameResults))
	t.element(x.CX, machineReg.At(machineStack))
	if o.b == 0 {
		t.putConstant(x.CX.At(0), value{})
	} else {
		t.copyValue(x.CX.At(0), tagAt(o.a))
	}
	t.Place(delivered)
	t.Do(x.SUB, machineReg.At(machineFrames+length), x.Imm(1))
	t.Do(x.MOV, frameReg, caller.Plus(frameBase))
	t.element(frameReg, machineReg.At(machineStack))
	t.Do(x.MOV, x.AX, caller.Plus(frameAt))
	t.Do(x.MOV, x.AX, x.AX.At(opNext))
	t.goOn()
}
