package scalar

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

// tableReg has the table that an op is about. A value that has been read from it is in AX and DX.
const tableReg = x.R10

const (
	kindBits = 4
	null     = x.Imm(0)
)

func (t *translator) tableAccess() bool {
	switch o := t.o; o.code {
	case ir.Length:
		t.length()
	case ir.Get:
		t.get()
	case getSlot:
		t.getSlot()
	case getInherited:
		t.requireShape(o.b)
		t.require(tableReg.At(tableMeta), x.Equal, t.wide(address(t, o.meta)))
		t.requireUnhashed()
		t.setConstant(o.a, o.k)
	case ir.Set:
		t.set()
	case setSlot:
		t.requireShape(o.a)
		t.require(tableReg.At(tableGuard), x.Equal, null)
		t.Do(x.MOV, x.CX, tableReg.At(tableSlots))
		t.requireNoNewIndex(x.CX.At(o.n * valueSize))
		t.copyValue(x.CX.At(o.n*valueSize), tagAt(o.c))
	case addSlot:
		t.addSlot()
	case setKept:
		return t.setKept()
	default:
		return false
	}
	return true
}

// table loads the table that is in a register.
func (t *translator) table(r uint8) {
	t.Do(x.MOV, tableReg, tagAt(r))
	if !t.of[r].table {
		t.require(bitsAt(r), x.Equal, x.Imm(heap.KindTable))
		t.require(tableReg, x.NotEqual, numberTagReg)
		t.of[r] = fact{table: true}
	}
}

// requireShape loads a table, which must have the op's shape.
func (t *translator) requireShape(r uint8) {
	t.table(r)
	if t.of[r].shape != t.o.shape {
		t.require(tableReg.At(tableShape), x.Equal, t.wide(address(t, t.o.shape)))
		t.of[r].shape = t.o.shape
	}
}

func (t *translator) requireUnhashed() {
	done := t.Label()
	t.Do(x.MOV, x.CX, tableReg.At(tableRest))
	t.jumpIf(x.CX, x.Equal, null, done)
	t.require(x.CX.At(restFar), x.Equal, null)
	t.require(x.CX.At(restOther), x.Equal, null)
	t.Place(done)
}

// requireNoNewIndex requires that a store over a value cannot lead to a metamethod.
func (t *translator) requireNoNewIndex(old x.Mem) {
	done := t.Label()
	t.jumpIf(tableReg.At(tableMeta), x.Equal, null, done)
	t.jumpIfNil(old, t.exit())
	t.Place(done)
}

// kind loads that of a value which is no number.
func (t *translator) kind(to x.Reg, r uint8) {
	t.Do(x.MOV, to, bitsAt(r))
	t.Do(x.AND, to, x.Imm(1<<kindBits-1))
}

// element turns an index into the address of an element, among those of two words.
func (t *translator) element(index x.Reg, first x.Operand) {
	t.Do(x.SHL, index, x.Imm(4))
	t.Do(x.ADD, index, first)
}

func (t *translator) read(from x.Mem) {
	t.Do(x.MOV, x.AX, from)
	t.Do(x.MOV, x.DX, from.Plus(bitsOfValue))
}

func (t *translator) length() {
	done := t.Label()
	t.table(t.o.b)
	t.Do(x.MOV, x.AX, tableReg.At(tableItems+length))
	t.Do(x.MOV, x.CX, tableReg.At(tableRest))
	t.jumpIf(x.CX, x.Equal, null, done)
	t.require(x.CX.At(restHoles), x.Equal, x.Imm(0))
	t.Do(x.ADD, x.AX, x.CX.At(restPacked+length))
	t.Place(done)
	t.setNumber(t.o.a, t.convert(x.CVTSI2SD, x.AX))
}

// item reads the item that is CX from the start of the list, or goes to a label if the table has no such key.
func (t *translator) item(absent x.Label) {
	done := t.Label()
	t.jumpIf(x.CX, x.AboveOrEqual, tableReg.At(tableItems+length), t.aside(func() {
		t.Do(x.MOV, x.DX, tableReg.At(tableRest))
		t.jumpIf(x.DX, x.Equal, null, absent)
		t.jumpIf(x.CX, x.AboveOrEqual, x.DX.At(restPacked+length), t.detour(absent, t.requireUnhashed))
		t.Do(x.MOV, x.DX, x.DX.At(restPacked))
		t.Do(x.MOV, x.DX, x.DX.Indexed(x.CX, word))
		t.Do(x.MOV, x.AX, numberTagReg)
		t.Jump(x.Always, done)
	}))
	t.element(x.CX, tableReg.At(tableItems))
	t.read(x.CX.At(0))
	t.Place(done)
}

// search leaves in CX the slot whose name is identical to the value in AX and DX, or goes to a label.
func (t *translator) search(absent x.Label) {
	next := t.Label()
	t.Do(x.MOV, x.R11, tableReg.At(tableShape))
	t.Do(x.MOV, x.CX, x.R11.At(shapeKeys+length))
	t.Do(x.MOV, x.R11, x.R11.At(shapeKeys))
	t.Do(x.ADD, x.CX, x.CX)
	t.Place(next)
	t.Do(x.SUB, x.CX, x.Imm(2))
	t.Jump(x.Below, absent)
	t.jumpIf(x.AX, x.NotEqual, x.R11.Indexed(x.CX, word), next)
	t.jumpIf(x.DX, x.NotEqual, x.R11.Indexed(x.CX, word).Plus(bitsOfValue), next)
	t.Do(x.SHR, x.CX, x.Imm(1))
}

// readSlot reads slot CX.
func (t *translator) readSlot() {
	t.element(x.CX, tableReg.At(tableSlots))
	t.read(x.CX.At(0))
}

func (t *translator) readNil() {
	t.Do(x.MOV, x.AX, null)
	t.Do(x.MOV, x.DX, null)
}

// index leaves in CX how far from the start of a list the number in a register is, or goes to a label if it has no number.
func (t *translator) index(r uint8, other x.Label) {
	key := t.of[r].xmm
	if !t.of[r].number {
		t.jumpIf(tagAt(r), x.NotEqual, numberTagReg, other)
	}
	if key == scratch {
		t.Do(x.MOVSD, key, bitsAt(r))
	}
	t.whole(x.CX, key)
	t.Do(x.SUB, x.CX, x.Imm(1))
}

func (t *translator) get() {
	o, done := t.o, t.Label()
	t.table(o.b)
	t.index(o.c, t.detour(done, func() {
		t.read(tagAt(o.c))
		t.search(t.exit())
		t.readSlot()
	}))
	t.item(t.detour(done, t.readNil))
	t.Place(done)
	t.deliver()
}

func (t *translator) getSlot() {
	o, done := t.o, t.Label()
	t.table(o.b)
	if t.of[o.b].shape != o.shape {
		t.jumpIf(tableReg.At(tableShape), x.NotEqual, t.wide(address(t, o.shape)), t.detour(done, func() {
			t.Do(x.MOV, x.DX, bitsOf(o.source.Name.Value))
			t.Do(x.MOV, x.AX, t.tagOf(o.source.Name.Value))
			t.search(t.detour(done, func() {
				t.requireUnhashed()
				t.readNil()
			}))
			t.readSlot()
		}))
	}
	t.Do(x.MOV, x.CX, tableReg.At(tableSlots))
	t.read(x.CX.At(o.n * valueSize))
	t.Place(done)
	t.deliver()
}

// deliver makes what has been read from the table the op's result.
func (t *translator) deliver() {
	done := t.Label()
	t.jumpIf(x.AX, x.Equal, null, t.detour(done, func() { t.require(tableReg.At(tableMeta), x.Equal, null) }))
	t.resolveIfHandle()
	t.Place(done)
	t.setValue(t.o.a, x.AX, x.DX)
}

func (t *translator) addSlot() {
	o, slots := t.o, int32(len(t.o.shape.Keys()))
	t.requireShape(o.a)
	t.require(tableReg.At(tableGuard), x.Equal, null)
	t.require(tableReg.At(tableRest), x.Equal, null)
	t.require(tableReg.At(tableMeta), x.Equal, t.wide(address(t, o.meta)))
	t.require(tableReg.At(tableSlots+capacity), x.Above, x.Imm(slots))
	t.jumpIfNil(tagAt(o.c), t.exit())
	t.Do(x.MOV, tableReg.At(tableShape), t.wide(address(t, o.grown)))
	t.Do(x.MOV, tableReg.At(tableSlots+length), x.Imm(slots+1))
	t.Do(x.MOV, x.CX, tableReg.At(tableSlots))
	t.copyValue(x.CX.At(slots*valueSize), tagAt(o.c))
	for i := range t.of { // Any may be the same table.
		t.of[i].shape = nil
	}
	t.of[o.a].shape = o.grown
}

// push appends the value in a register to the table, as Table.Push does.
func (t *translator) push(r uint8) {
	t.require(tableReg.At(tableGuard), x.Equal, null)
	t.require(tableReg.At(tableRest), x.Equal, null)
	t.jumpIfNil(tagAt(r), t.exit())
	t.Do(x.MOV, x.CX, tableReg.At(tableItems+length))
	t.require(x.CX, x.Below, tableReg.At(tableItems+capacity))
	t.Do(x.ADD, tableReg.At(tableItems+length), x.Imm(1))
	t.element(x.CX, tableReg.At(tableItems))
	t.copyValue(x.CX.At(0), tagAt(r))
}

func (t *translator) setMetatable() {
	o, plain := t.o, t.Label()
	t.table(o.a + 2)
	t.Do(x.MOV, x.DX, tableReg)
	t.Do(x.MOV, x.CX, tableReg.At(tableGuard))
	t.jumpIf(x.CX, x.Equal, null, plain)
	t.jumpIf(x.CX.At(guardJournal), x.Equal, null, plain)
	t.Do(x.MOV, x.CX, tableReg.At(tableShape))
	t.Do(x.MOVZX8, x.CX, x.CX.At(shapeStyle))
	t.require(x.CX, x.Equal, x.Imm(heap.Ordinary))
	t.Place(plain)
	t.table(o.a + 1)
	t.require(tableReg.At(tableGuard), x.Equal, null)
	t.require(tableReg.At(tableMeta), x.Equal, null)
	t.Do(x.MOV, tableReg.At(tableMeta), x.DX)
	t.move(o.a, o.a+1)
}

// A store has the address of the value that it replaces in cellReg, and the number of its item or slot in placeReg.
const cellReg, placeReg = x.R8, x.R9

func (t *translator) set() {
	o, done := t.o, t.Label()
	t.found = 0
	t.table(o.a)
	t.index(o.b, t.detour(done, func() {
		t.read(tagAt(o.b))
		t.search(t.exit())
		t.Do(x.MOV, placeReg, x.CX)
		t.element(x.CX, tableReg.At(tableSlots))
		t.Do(x.MOV, cellReg, x.CX)
		t.requireNoNewIndex(cellReg.At(0))
		t.replace(inSlot)
	}))
	t.Do(x.MOV, placeReg, x.CX)
	t.jumpIf(x.CX, x.AboveOrEqual, tableReg.At(tableItems+length), t.detour(done, func() {
		t.Do(x.MOV, x.DX, tableReg.At(tableRest))
		t.jumpIf(x.DX, x.Equal, null, t.detour(done, func() {
			t.require(x.CX, x.Equal, tableReg.At(tableItems+length))
			t.require(tableReg.At(tableMeta), x.Equal, null)
			t.push(o.c)
		}))
		t.require(x.CX, x.Below, x.DX.At(restPacked+length))
		t.require(tagAt(o.c), x.Equal, numberTagReg)
		t.Do(x.MOV, x.DX, x.DX.At(restPacked))
		t.Do(x.LEA, cellReg, x.DX.Indexed(x.CX, word))
		t.replace(inPacked)
	}))
	t.element(x.CX, tableReg.At(tableItems))
	t.Do(x.MOV, cellReg, x.CX)
	t.jumpIfNil(cellReg.At(0), t.exit())
	t.jumpIfNil(tagAt(o.c), t.exit())
	t.replace(inItem)
	t.Place(done)
}

func (t *translator) setKept() bool {
	o, found := t.o, t.Label()
	if o.shape == nil {
		return false
	}
	t.found = 0
	t.table(o.a)
	t.Do(x.MOV, x.CX, x.Imm(o.n))
	t.jumpIf(tableReg.At(tableShape), x.NotEqual, t.wide(address(t, o.shape)), t.detour(found, func() {
		t.Do(x.MOV, x.DX, bitsOf(o.source.Name.Value))
		t.Do(x.MOV, x.AX, t.tagOf(o.source.Name.Value))
		t.search(t.exit())
	}))
	t.Place(found)
	t.Do(x.MOV, placeReg, x.CX)
	t.element(x.CX, tableReg.At(tableSlots))
	t.Do(x.MOV, cellReg, x.CX)
	t.note(inSlot)
	t.copyValue(cellReg.At(0), tagAt(o.c))
	return true
}

// A part is where a value is.
type part uint8

const (
	inSlot part = iota
	inItem
	inPacked
	inCell
)

// replace stores over a value of a free table or of state.
func (t *translator) replace(in part) {
	free := t.Label()
	t.jumpIf(tableReg.At(tableGuard), x.Equal, null, free)
	if in == inSlot { // A long key costs more.
		t.require(bitsAt(t.o.b), x.Below, x.Imm(limit.BytesPerStoredInstruction<<kindBits))
	}
	t.note(in)
	t.Place(free)
	if in == inPacked {
		t.Do(x.MOV, x.AX, bitsAt(t.o.c))
		t.Do(x.MOV, cellReg.At(0), x.AX)
	} else {
		t.copyValue(cellReg.At(0), tagAt(t.o.c))
	}
}
