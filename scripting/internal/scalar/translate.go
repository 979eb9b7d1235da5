package scalar

import (
	"math"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

// What the CPU's registers hold, as enter sets them. AX, CX, DX, R10 and R11 are scratch,
// and so are R8 and R9 once facts.found has been dropped.
const (
	frameReg, machineReg, vmReg = x.DI, x.SI, x.R15
	numberTagReg                = x.BX

	// The XMMs from firstCached up to zero have copies of numbers.
	scratch, spare, firstCached, zero x.XMM = 0, 1, 2, 15
)

// A translator makes the native code of one program, in one pass over its ops.
//
// The code for an op checks all that it needs before it changes anything that Go could
// see. If a check fails, it returns the op.
type translator struct {
	x.Assembler
	// facts hold at the end of the code so far, and are nil if that cannot be reached.
	*facts
	program *program
	o       *op
	places  []place // by pc
	// rare is code that goes after all the rest.
	rare    []func()
	pinned  []unsafe.Pointer
	lastXMM x.XMM
	handles handleID
}

// A place is where the code of an op starts.
type place struct {
	label, exit x.Label
	entry       bool
	// facts hold for the jumps to it so far, and are nil if there are none.
	facts *facts
}

// translate is told how many misses have led to it.
func translate(p *program, misses int) *translator {
	t := &translator{program: p, places: make([]place, len(p.ops))}
	for i := range t.places {
		t.places[i].label = t.Label()
	}
	for o := range p.heads {
		t.places[o.pc].entry = true
	}
	for i := range p.ops {
		t.expect(&p.ops[i], misses)
	}
	for i := range p.ops {
		if t.arrive(&p.ops[i]) {
			t.translateOp()
		}
	}
	for len(t.rare) > 0 {
		code := t.rare[0]
		t.rare = t.rare[1:]
		code()
	}
	return t
}

// expect gives entries to what follows a call, or an op that is often left to Go.
func (t *translator) expect(o *op, misses int) {
	const share = 32
	switch o.code {
	case ir.Charge, ir.ForLoop, ir.Continue, ir.SetCell, ir.SetFloat, ir.Return, ir.TailCall:
		// These go nowhere, or are left to Go so seldom that an entry would cost more in facts than it saves.
		o.expected = true
	default:
		o.expected = o.expected || o.exits > 1 && o.exits >= misses/share
		for _, to := range [...]*op{o.next, o.target, o.done} {
			if to != nil && (o.expected || o.code == ir.Call) {
				t.places[to.pc].entry = true
			}
		}
	}
	o.exits = 0
}

// arrive starts the code of an op, and reports whether it can be reached.
func (t *translator) arrive(o *op) bool {
	at := &t.places[o.pc]
	t.o, t.facts, at.facts = o, at.facts, nil
	if at.entry {
		t.facts = noFacts(t.program)
	}
	t.Place(at.label)
	return t.facts != nil
}

// branch goes to an op if a condition holds. A jump back is to an entry, and needs no facts.
func (t *translator) branch(when x.Condition, to *op) {
	at := &t.places[to.pc]
	switch {
	case at.entry:
	case at.facts == nil:
		at.facts = t.clone()
	default:
		at.facts.meet(t.facts)
	}
	if when != x.Always || !t.follows(to) {
		t.Jump(when, at.label)
	}
}

// follows reports whether the code of an op comes straight after that of this one.
func (t *translator) follows(o *op) bool {
	for pc := t.o.pc + 1; pc < o.pc; pc++ {
		if t.places[pc].entry || t.places[pc].facts != nil {
			return false
		}
	}
	return o.pc > t.o.pc
}

// decide ends the code of a test.
func (t *translator) decide(holds x.Condition) {
	taken, other := t.o.target, t.o.next
	if t.follows(taken) {
		holds, taken, other = holds.Not(), other, taken
	}
	t.branch(holds, taken)
	t.branch(x.Always, other)
}

// exit returns a label that leaves this op to Go.
func (t *translator) exit() x.Label {
	at := &t.places[t.o.pc]
	if at.exit == 0 {
		at.exit = t.aside(func() {
			t.Do(x.MOV, x.AX, address(t, t.o))
			t.Return()
		})
	}
	return at.exit
}

func (t *translator) exitIf(when x.Condition) { t.Jump(when, t.exit()) }

// require leaves the op to Go unless a compares with b in a certain way.
func (t *translator) require(a x.Operand, when x.Condition, b x.Operand) {
	t.Do(x.CMP, a, b)
	t.exitIf(when.Not())
}

// jumpIf goes to a label if a compares with b in a certain way.
func (t *translator) jumpIf(a x.Operand, when x.Condition, b x.Operand, to x.Label) {
	t.Do(x.CMP, a, b)
	t.Jump(when, to)
}

// aside returns the label of code that is seldom run. That code must not use the facts.
func (t *translator) aside(code func()) x.Label {
	label, o := t.Label(), t.o
	t.rare = append(t.rare, func() {
		t.Place(label)
		t.o, t.facts = o, nil
		code()
	})
	return label
}

// detour is aside for code that goes on from the label back.
func (t *translator) detour(back x.Label, code func()) x.Label {
	return t.aside(func() {
		code()
		t.Jump(x.Always, back)
	})
}

// address returns a pointer as a constant, and keeps what it points to alive.
func address[T any](t *translator, p *T) x.Imm {
	t.pinned = append(t.pinned, unsafe.Pointer(p))
	return x.Imm(uintptr(unsafe.Pointer(p)))
}

// wide returns a constant as an operand that any instruction takes, which may be in AX.
func (t *translator) wide(k x.Imm) x.Operand {
	if k == x.Imm(int32(k)) {
		return k
	}
	t.Do(x.MOV, x.AX, k)
	return x.AX
}

// tagAt and bitsAt return where the two words of a register are.
func tagAt(r uint8) x.Mem  { return frameReg.At(int32(r) * valueSize) }
func bitsAt(r uint8) x.Mem { return tagAt(r).Plus(bitsOfValue) }

func bitsOf(v value) x.Imm { return x.Imm(math.Float64bits(v.Float())) }

// tagOf returns the first word of a value, which may be in AX.
func (t *translator) tagOf(v value) x.Operand {
	if v.IsNumber() {
		return numberTagReg
	}
	return t.wide(address(t, (*byte)(v.Pointer())))
}

// copyValue goes through AX.
func (t *translator) copyValue(to, from x.Mem) {
	for _, part := range [...]int32{0, bitsOfValue} {
		t.Do(x.MOV, x.AX, from.Plus(part))
		t.Do(x.MOV, to.Plus(part), x.AX)
	}
}

// putConstant goes through AX, and leaves the flags and the facts alone.
func (t *translator) putConstant(to x.Mem, v value) {
	t.Do(x.MOV, to, t.tagOf(v))
	t.Do(x.MOV, to.Plus(bitsOfValue), t.wide(bitsOf(v)))
}

func (t *translator) setConstant(r uint8, v value) {
	t.putConstant(tagAt(r), v)
	t.of[r] = fact{number: v.IsNumber(), table: v.Table() != nil}
}

// setValue sets a register from two words.
func (t *translator) setValue(r uint8, tag, bits x.Operand) {
	t.Do(x.MOV, tagAt(r), tag)
	t.Do(x.MOV, bitsAt(r), bits)
	t.of[r] = fact{}
}

// setBool sets a register to whether a condition holds.
func (t *translator) setBool(r uint8, when x.Condition) {
	done := t.Label()
	t.setConstant(r, heap.Bool(true))
	t.Jump(when, done)
	t.setConstant(r, heap.Bool(false))
	t.Place(done)
}

func (t *translator) requireIdentical(r uint8, v value) {
	t.require(tagAt(r), x.Equal, t.tagOf(v))
	t.require(bitsAt(r), x.Equal, t.wide(bitsOf(v)))
}

// jumpIfNil goes to a label if a value is nil.
func (t *translator) jumpIfNil(v x.Mem, to x.Label) {
	t.Do(x.MOV, x.AX, v)
	t.Do(x.OR, x.AX, v.Plus(bitsOfValue))
	t.Jump(x.Equal, to)
}

// charge is the last check of an op.
func (t *translator) charge(instructions x.Operand) {
	t.require(vmReg.At(vmLeft), x.Less.Not(), instructions)
	t.Do(x.SUB, vmReg.At(vmLeft), instructions)
}

func (t *translator) translateOp() {
	switch {
	case t.control():
	case t.variable(), t.arithmetic(), t.tableAccess(), t.entityAccess(), t.optional(), t.builtin():
		t.branch(x.Always, t.o.next)
	default:
		t.exitIf(x.Always)
	}
}

// variable translates the op if it is one of its kind, as do the others that translateOp calls.
func (t *translator) variable() bool {
	switch o := t.o; o.code {
	case ir.Move:
		t.move(o.a, o.b)
	case ir.Constant:
		t.setConstant(o.a, o.k)
	case ir.Not:
		t.Do(x.CMP, tagAt(o.b), x.Imm(0))
		t.setBool(o.a, x.Equal)
	case ir.Charge:
		t.charge(x.Imm(o.n))
	case ir.GetShared:
		t.Do(x.MOV, x.CX, tagAt(o.b))
		t.loadCell()
	case ir.GetReading:
		t.Do(x.MOV, x.CX, t.tagOf(o.k))
		t.loadCell()
	case ir.GetUpvalue:
		t.pastFrame(x.CX)
		for _, step := range [...]int32{frameFunction - frameSize, functionCells, o.n * word} {
			t.Do(x.MOV, x.CX, x.CX.At(step))
		}
		t.loadCell()
	case ir.SetShared:
		free := t.Label()
		t.found = 0
		t.Do(x.MOV, cellReg, tagAt(o.a))
		t.jumpIf(cellReg.At(tableGuard), x.NotEqual, null, t.detour(free, t.noteCell))
		t.Place(free)
		t.copyValue(cellReg.At(cellValue), tagAt(o.c))
	case ir.Serial:
		t.Do(x.ADD, machineReg.At(machineSerial), x.Imm(1))
		t.Do(x.MOV, x.AX, machineReg.At(machineSerial))
		t.setValue(o.a, numberTagReg, x.AX)
	default:
		return false
	}
	return true
}

func (t *translator) move(to, from uint8) {
	if f := t.of[from]; f.xmm != scratch {
		t.setNumber(to, f.xmm)
	} else {
		t.copyValue(tagAt(to), tagAt(from))
		t.of[to] = f
	}
}

// loadCell sets the op's result from the cell in CX.
func (t *translator) loadCell() {
	t.copyValue(tagAt(t.o.a), x.CX.At(cellValue))
	t.of[t.o.a] = fact{}
}
