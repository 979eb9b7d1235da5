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
	t.Do(x.MOV, journalReg, machineReg.At(machineWorld))
	t.Do(x.MOV, journalReg, journalReg.At(worldJournal))
	t.require(journalReg, x.NotEqual, null)
	t.Do(x.LEA, x.AX, journalReg.At(journalGuard))
	t.require(x.AX, x.Equal, tableReg.At(tableGuard))
	t.requirePlain(t.o.c)

	noted := t.Label()
	t.restamp(noted)
	t.notedBit(in)
	t.Do(x.MOV, x.AX, x.CX.At(0))
	t.Do(x.BTS, x.AX, placeReg)
	t.Jump(x.Below, noted)
	t.Do(x.MOV, x.DX, journalReg.At(journalChanges+length))
	t.require(x.DX, x.Below, journalReg.At(journalChanges+capacity))
	t.Do(x.MOV, x.CX.At(0), x.AX)
	t.appendChange(in)
	t.Place(noted)
	t.charge(x.Imm(limit.StoreCost)) // To have noted a value that then stays does no harm.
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
