package scalar

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
)

const journalReg = x.R11

// note does all that must come before a store in state: the checks, the charge, and what
// Table.noteSlot and Table.noteItem do.
func (t *translator) note(in part) {
	noted, persistent := t.Label(), t.program.machine.vm.Persistent()
	t.requireKept(tableReg)
	t.requirePlain(t.o.c)
	if persistent && in == inSlot { // A key that goes in takes a place in the order, or may be for __newindex.
		t.jumpIfNil(cellReg.At(0), t.aside(func() {
			t.require(tableReg.At(tableMeta), x.Equal, null)
			t.jumpIfNil(tagAt(t.o.c), noted)
			t.exitIf(x.Always)
		}))
	}
	if in == inItem {
		t.requireNoBookmark()
	}
	t.restamp(noted)
	t.notedBit(in)
	t.Do(x.MOV, x.AX, x.CX.At(0))
	t.Do(x.BTS, x.AX, placeReg)
	t.Jump(x.Below, noted)
	if persistent {
		t.requireUnwatched(tableReg, in)
	}
	t.requireRoom()
	t.Do(x.MOV, x.CX.At(0), x.AX)
	t.appendChange(in)
	t.Place(noted)
	t.charge(x.Imm(limit.StoreCost)) // To have noted a value that then stays does no harm.
}

// requireKept loads the journal that the running code may write, and requires that it keeps an object.
func (t *translator) requireKept(object x.Reg) {
	t.Do(x.MOV, journalReg, vmReg.At(vmWritable))
	t.require(journalReg, x.NotEqual, null)
	t.Do(x.MOV, x.AX, object.At(tableGuard))
	t.require(x.AX, x.NotEqual, null)
	t.require(journalReg, x.Equal, x.AX.At(guardJournal))
}

// requireUnwatched requires that an object has no origin to be told of a change, by way of DX.
func (t *translator) requireUnwatched(object x.Reg, in part) {
	done := t.Label()
	t.Do(x.MOV, x.DX, object.At(tableGuard))
	t.Do(x.MOV, x.DX, x.DX.At(guardOrigin))
	t.jumpIf(x.DX, x.NotEqual, null, t.detour(done, func() {
		if in == inSlot {
			t.Do(x.MOV, x.DX, x.DX.At(originWrittenSlots))
			t.Do(x.BT, x.DX, placeReg)
			t.exitIf(x.AboveOrEqual)
			return
		}
		t.Do(x.MOVZX8, x.DX, x.DX.At(originItemsWritten))
		t.require(x.DX, x.NotEqual, x.Imm(0))
	}))
	t.Place(done)
}

func (t *translator) requireNoBookmark() {
	done := t.Label()
	t.Do(x.MOV, x.DX, tableReg.At(tableRest))
	t.jumpIf(x.DX, x.Equal, null, done)
	t.Do(x.MOV, x.AX, journalReg.At(journalEpoch))
	t.require(x.DX.At(restBookmarked), x.BelowOrEqual, x.AX)
	t.Place(done)
}

// noteCell is note for a SetShared, to the cell in cellReg.
func (t *translator) noteCell() {
	noted := t.Label()
	t.requireKept(cellReg)
	t.requirePlain(t.o.c)
	t.Do(x.MOV, x.AX, cellReg.At(tableStamp))
	t.Do(x.AND, x.AX, x.Imm(-2))
	t.jumpIf(x.AX, x.Equal, journalReg.At(journalEpoch), noted)
	t.requireUnwatched(cellReg, inCell)
	t.requireRoom()
	t.Do(x.MOV, x.AX, journalReg.At(journalEpoch))
	t.Do(x.MOV, cellReg.At(tableStamp), x.AX)
	t.appendChange(inCell)
	t.Place(noted)
}

// requireRoom leaves in DX the number of changes in the journal's page, which must have room for another.
func (t *translator) requireRoom() {
	t.Do(x.MOV, x.DX, journalReg.At(journalChanges+length))
	t.require(x.DX, x.Below, journalReg.At(journalChanges+capacity))
}

// requirePlain requires a value that goes into state as it is: a number, nil, a boolean or a short string.
func (t *translator) requirePlain(r uint8) {
	done := t.Label()
	t.jumpIf(tagAt(r), x.Equal, numberTagReg, done)
	t.require(bitsAt(r), x.Below, x.Imm(limit.BytesPerStoredInstruction<<kindBits))
	t.kind(x.AX, r)
	t.require(x.AX, x.BelowOrEqual, x.Imm(heap.KindBool))
	t.Place(done)
}

// restamp is Table.logging. It goes to a label if the table is too new to have a history.
func (t *translator) restamp(born x.Label) {
	current, clean := t.Label(), t.Label()
	t.Do(x.MOV, x.AX, journalReg.At(journalEpoch))
	t.jumpIf(x.AX, x.Equal, tableReg.At(tableStamp), current)
	t.Do(x.LEA, x.DX, x.AX.At(1))
	t.jumpIf(x.DX, x.Equal, tableReg.At(tableStamp), born)
	t.Do(x.MOV, x.DX, tableReg.At(tableRest))
	t.jumpIf(x.DX, x.Equal, null, clean)
	t.require(x.DX.At(restNoted+length), x.Equal, x.Imm(0))
	t.Place(clean)
	t.Do(x.MOV, tableReg.At(tableStamp), x.AX)
	t.Do(x.MOV, tableReg.At(tableNoted), x.Imm(0))
	t.Place(current)
}

// notedBit leaves in CX the address of the word that has the value's bit, and in placeReg the bit, modulo 64.
func (t *translator) notedBit(in part) {
	t.Do(x.LEA, x.CX, tableReg.At(tableNoted))
	if in == inSlot {
		return
	}
	done := t.Label()
	t.jumpIf(placeReg, x.AboveOrEqual, x.Imm(64-heap.MaxSlots), t.detour(done, func() {
		t.Do(x.ADD, placeReg, x.Imm(1))
		t.Do(x.MOV, x.AX, placeReg)
		t.Do(x.SHR, x.AX, x.Imm(6))
		t.Do(x.MOV, x.CX, tableReg.At(tableRest))
		t.require(x.CX, x.NotEqual, null)
		t.require(x.AX, x.Below, x.CX.At(restNoted+length))
		t.Do(x.MOV, x.CX, x.CX.At(restNoted))
		t.Do(x.LEA, x.CX, x.CX.Indexed(x.AX, word))
	}))
	t.Do(x.ADD, placeReg, x.Imm(heap.MaxSlots))
	t.Place(done)
}

// appendChange adds the old value to the journal, which has DX changes and room for more.
func (t *translator) appendChange(in part) {
	const change = x.CX
	t.Do(x.ADD, journalReg.At(journalChanges+length), x.Imm(1))
	t.Do(x.MOV, change, x.Imm(changeSize))
	t.Do(x.IMUL, change, x.DX)
	t.Do(x.ADD, change, journalReg.At(journalChanges))
	if in == inCell {
		t.Do(x.MOV, change.At(changeTable), null)
		t.copyValue(change.At(changeKey), tagAt(t.o.a))
		t.copyValue(change.At(changeOld), cellReg.At(cellValue))
		return
	}
	t.Do(x.MOV, change.At(changeTable), tableReg)
	if t.o.code == ir.Set {
		t.copyValue(change.At(changeKey), tagAt(t.o.b))
	} else {
		t.putConstant(change.At(changeKey), t.o.source.Name.Value)
	}
	if in != inPacked {
		t.copyValue(change.At(changeOld), cellReg.At(0))
		return
	}
	t.Do(x.MOV, x.AX, cellReg.At(0))
	t.Do(x.MOV, change.At(changeOld), numberTagReg)
	t.Do(x.MOV, change.At(changeOld+bitsOfValue), x.AX)
}
