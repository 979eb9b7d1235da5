package scalar

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
	"github.com/tnxrun/tnx/storage"
)

// An entityRegs is the registers that have a storage.Entity.
type entityRegs struct{ chunk, lane x.Reg }

var (
	self     = entityRegs{x.R12, x.R13}
	other    = entityRegs{x.R8, x.R9}
	resolved = entityRegs{x.R10, x.R11}
)

// handleReg has the handle that an op is about.
const handleReg = x.DX

func (t *translator) entityAccess() bool {
	switch o := t.o; o.code {
	case ir.Self, ir.SelfPart, ir.SelfID:
		t.Do(x.MOV, handleReg, self.chunk.At(chunkHandles))
		t.Do(x.MOV, handleReg, handleReg.Indexed(self.lane, word))
		switch o.code {
		case ir.Self:
			t.setObject(o.source.Class.Entity(0), 0)
		case ir.SelfPart:
			t.setObject(o.source.Class.New(0), 0)
		default:
			t.setNumber(o.a, t.convert(x.CVTSI2SD, handleReg))
		}
	case getConstant:
		t.requireClass(o.b)
		t.setConstant(o.a, o.k)
	case getPart:
		t.setObject(o.member.Part.New(0), t.handle(o.b))
	case getID:
		t.handle(o.b)
		t.setNumber(o.a, t.convert(x.CVTSI2SD, handleReg))
	case getState:
		t.ownState()
	case ir.GetFloat, ir.GetField:
		t.decode(self)
	case getFloatOf, getFieldOf:
		t.find(o.b)
		t.decode(other)
	case ir.SetFloat, ir.SetField, ir.SetCell:
		return t.encode(self)
	case setFieldOf:
		t.find(o.a)
		t.requireWritable()
		return t.encode(other)
	default:
		return false
	}
	return true
}

func (t *translator) requireWritable() {
	t.Do(x.MOV, x.AX, machineReg.At(machineWorld))
	t.Do(x.MOVZX8, x.AX, x.AX.At(worldWritable))
	t.require(x.AX, x.NotEqual, x.Imm(0))
}

func (t *translator) requireClass(r uint8) {
	f := &t.of[r]
	if f.class != t.o.class {
		t.require(tagAt(r), x.Equal, t.wide(address(t, t.o.class)))
		*f = fact{class: t.o.class}
	}
	if f.handle == 0 {
		t.handles++
		f.handle = t.handles
	}
}

// handle loads that of the object in a register, which must be of the op's class.
func (t *translator) handle(r uint8) handleID {
	t.requireClass(r)
	t.Do(x.MOV, handleReg, bitsAt(r))
	t.Do(x.SHR, handleReg, x.Imm(kindBits))
	return t.of[r].handle
}

// setObject makes the op's result an object that is like another, but has the handle.
func (t *translator) setObject(like value, id handleID) {
	t.Do(x.SHL, handleReg, x.Imm(kindBits))
	t.Do(x.OR, handleReg, bitsOf(like))
	t.setValue(t.o.a, t.tagOf(like), handleReg)
	t.of[t.o.a] = fact{class: lua51.ClassOf(like), handle: id}
}

func (t *translator) store(to x.Reg) {
	t.Do(x.MOV, to, machineReg.At(machineWorld))
	t.Do(x.MOV, to, to.At(worldStore))
}

// lookup is Store.Lookup, in one pool, and requires the entity to exist.
func (t *translator) lookup(e entityRegs, cosmetic bool) {
	entities := x.CX.At(storeEntities)
	if cosmetic {
		entities = entities.Plus(poolSize)
	}
	t.store(x.CX)
	t.Do(x.MOV, e.lane, handleReg)
	t.Do(x.AND, e.lane, x.Imm(handleNumber))
	t.Do(x.SUB, e.lane, x.Imm(1))
	t.require(e.lane, x.Below, entities.Plus(length))
	t.element(e.lane, entities)
	t.Do(x.MOV, e.chunk, e.lane.At(entityChunk))
	t.Do(x.MOV, e.lane, e.lane.At(entityLane))
	t.require(e.chunk, x.NotEqual, null)
	t.Do(x.MOV, x.CX, e.chunk.At(chunkHandles))
	t.require(handleReg, x.Equal, x.CX.Indexed(e.lane, word))
}

// find leaves in other the entity of the object in a register, and requires the op's row of it to be Readable.
func (t *translator) find(r uint8) {
	t.requireClass(r)
	if t.found == t.of[r].handle {
		return
	}
	row := layoutOf(t.o.row)
	t.found = t.handle(r)
	t.lookup(other, row.cosmetic)
	t.require(other.chunk.At(chunkType), x.Equal, t.wide(x.Imm(row.typ)))
	t.Do(x.MOVZX8, x.AX, other.chunk.At(chunkAsleep))
	t.require(x.AX, x.Equal, x.Imm(0))
}

// resolve reads the entity that has the handle, and is of the simulation.
func (t *translator) resolve() {
	t.lookup(resolved, false)
	t.Do(x.MOV, x.CX, resolved.chunk.At(chunkType))
	t.Do(x.MOV, x.CX, x.CX.At(typeIndex))
	t.Do(x.MOV, x.AX, machineReg.At(machineWorld))
	t.require(x.CX, x.Below, x.AX.At(worldClasses+length))
	t.Do(x.MOV, x.AX, x.AX.At(worldClasses))
	t.Do(x.MOV, x.AX, x.AX.Indexed(x.CX, word))
	t.Do(x.SHL, handleReg, x.Imm(kindBits))
	t.Do(x.OR, handleReg, x.Imm(heap.KindEntity))
}

// resolveIfHandle looks up a value that has been read from a table, if op.stored may hold for it.
func (t *translator) resolveIfHandle() {
	done := t.Label()
	resolve := t.detour(done, func() {
		t.Do(x.SHR, handleReg, x.Imm(kindBits))
		t.resolve()
	})
	if t.o.resolves {
		t.jumpIf(x.AX, x.Equal, numberTagReg, done)
		t.jumpIf(tableReg.At(tableGuard), x.Equal, null, done)
		t.Do(x.MOV, x.CX, handleReg)
		t.Do(x.AND, x.CX, x.Imm(1<<kindBits-1))
		t.jumpIf(x.CX, x.Equal, x.Imm(heap.KindEntity), resolve)
	} else {
		t.Do(x.MOV, x.CX, address(t, (*byte)(heap.Handle(0).Pointer())))
		t.jumpIf(x.AX, x.Equal, x.CX, resolve)
	}
	t.Place(done)
}

// ownState is States.Find.
func (t *translator) ownState() {
	t.handle(t.o.b)
	t.Do(x.MOV, x.AX, machineReg.At(machineWorld))
	t.Do(x.MOV, x.CX, handleReg)
	t.Do(x.AND, x.CX, x.Imm(handleNumber))
	t.require(x.CX, x.Below, x.AX.At(worldStates+length))
	t.element(x.CX, x.AX.At(worldStates))
	t.require(handleReg, x.Equal, x.CX.At(stateHandle))
	t.Do(x.MOV, x.AX, x.CX.At(stateTable))
	t.require(x.AX, x.NotEqual, null)
	t.setValue(t.o.a, x.AX, x.Imm(heap.KindTable))
	t.of[t.o.a].table = true
}

func (t *translator) alive() {
	object := t.o.a + 1
	t.require(tagAt(object), x.NotEqual, numberTagReg)
	t.kind(x.AX, object)
	t.require(x.AX, x.Equal, x.Imm(heap.KindEntity))
	t.Do(x.MOV, handleReg, bitsAt(object))
	t.Do(x.SHR, handleReg, x.Imm(kindBits))
	t.resolve()
	t.require(x.AX, x.Equal, tagAt(object))
	t.Do(x.MOV, x.AX, t.laneWord(resolved, chunkActive))
	t.Do(x.BT, x.AX, resolved.lane)
	t.setBool(t.o.a, x.Below)
}

// laneWord returns the word of a bitplane of the chunk that has an entity's bit, by way of CX and DX.
func (t *translator) laneWord(e entityRegs, bitplane int32) x.Mem {
	t.Do(x.MOV, x.CX, e.lane)
	t.Do(x.SHR, x.CX, x.Imm(6))
	t.Do(x.MOV, x.DX, e.chunk.At(bitplane))
	return x.DX.Indexed(x.CX, word)
}

// cell is Chunk.cell, by way of AX and CX.
func (t *translator) cell(e entityRegs, r *storage.Row) x.Mem {
	const cellSize = 4
	row := layoutOf(r)
	if row.cells == 0 {
		t.Do(x.MOV, x.AX, x.Imm(row.stride))
		t.Do(x.IMUL, x.AX, e.lane)
		t.Do(x.MOV, x.CX, e.chunk.At(chunkCold))
		return x.CX.Indexed(x.AX, cellSize).Plus(int32(row.offset) * cellSize)
	}
	t.Do(x.MOV, x.CX, e.chunk.At(chunkBlocks))
	t.Do(x.MOVZX16, x.CX, x.CX.At(int32(row.index)*blockSize+blockSlot))
	t.Do(x.MOV, x.AX, x.Imm(row.frameStride))
	t.Do(x.IMUL, x.AX, x.CX)
	t.Do(x.ADD, x.AX, e.chunk.At(chunkStart))
	t.Do(x.ADD, x.AX, e.lane)
	t.Do(x.MOV, x.CX, x.Imm(row.cells)+x.Imm(row.offset)*cellSize)
	return x.CX.Indexed(x.AX, cellSize)
}

// fixedOne is 1 in storage.Fixed32.
const fixedOne = 1 << 16

// decode reads the op's field.
func (t *translator) decode(e entityRegs) {
	o := t.o
	t.requirePresent(e)
	switch cell := t.cell(e, o.row); o.row.Kind() {
	case storage.KindFloat:
		result := t.convert(x.CVTSS2SD, cell)
		t.Do(x.ADDSD, result, zero)
		t.setNumber(o.a, result)
	case storage.KindFixed, storage.KindInt:
		t.Do(x.MOVSX32, x.AX, cell)
		result := t.convert(x.CVTSI2SD, x.AX)
		if o.row.Kind() == storage.KindFixed {
			t.Do(x.MULSD, result, t.float(1.0/fixedOne))
		}
		t.setNumber(o.a, result)
	case storage.KindUint:
		t.Do(x.MOV32, x.AX, cell)
		t.setNumber(o.a, t.convert(x.CVTSI2SD, x.AX))
	case storage.KindBool:
		t.Do(x.MOV32, x.AX, cell)
		t.Do(x.CMP, x.AX, x.Imm(0))
		t.setBool(o.a, x.NotEqual)
	case storage.KindEnum:
		t.Do(x.MOV32, x.CX, cell)
		t.require(x.CX, x.Below, x.Imm(len(o.member.Enum)))
		t.element(x.CX, t.wide(address(t, &o.member.Enum[0])))
		t.read(x.CX.At(0))
		t.setValue(o.a, x.AX, x.DX)
	case storage.KindName:
		t.text(cell)
		t.setValue(o.a, x.AX, x.DX)
	case storage.KindEntity:
		done := t.Label()
		t.Do(x.MOV32, handleReg, cell)
		t.Do(x.MOV32, x.AX, t.cell(e, o.row.High()))
		t.Do(x.SHL, x.AX, x.Imm(32))
		t.Do(x.OR, handleReg, x.AX)
		t.Jump(x.Equal, done) // Both words are those of nil.
		t.resolve()
		t.Place(done)
		t.setValue(o.a, x.AX, x.DX)
	}
}

// text reads the string that a cell names.
func (t *translator) text(cell x.Mem) {
	done := t.Label()
	t.Do(x.MOV32, x.CX, cell)
	t.store(x.AX)
	t.require(x.CX, x.Below, x.AX.At(storeTexts+length))
	t.element(x.CX, x.AX.At(storeTexts))
	t.read(x.CX.At(0))
	t.Do(x.SHL, x.DX, x.Imm(kindBits))
	t.jumpIf(x.DX, x.NotEqual, x.Imm(0), done)
	t.Do(x.MOV, x.AX, t.tagOf(heap.String("")))
	t.Place(done)
	t.Do(x.OR, x.DX, x.Imm(heap.KindString))
}

// requireWithin requires the magnitude of a number to be no more than a bound.
func (t *translator) requireWithin(v x.XMM, bound float64) {
	t.Do(x.MOVAPS, scratch, v)
	t.Do(x.ANDPS, scratch, t.float(math.Float64frombits(math.MaxInt64)))
	t.Do(x.UCOMISD, t.float(bound), scratch)
	t.exitIf(x.Below)
}

// encode writes the op's field, and reports whether it is of a kind that it can.
func (t *translator) encode(e entityRegs) bool {
	const cell = x.R10
	switch o, kind := t.o, t.o.row.Kind(); {
	case o.code == ir.SetCell:
		t.Do(x.MOV, cell, x.Imm(o.n))
	case kind == storage.KindFloat:
		v := t.number(o.c)
		t.requireWithin(v, math.MaxFloat32)
		t.Do(x.CVTSD2SS, scratch, v)
		t.Do(x.MOVD, cell, scratch)
	case kind == storage.KindInt:
		t.whole(cell, t.number(o.c))
		t.Do(x.MOVSX32, x.AX, cell)
		t.require(x.AX, x.Equal, cell)
	case kind == storage.KindFixed:
		v := t.number(o.c)
		t.requireWithin(v, math.MaxInt16)
		t.Do(x.MULSD, t.float(fixedOne), v)
		t.Do(x.CVTSD2SI, cell, spare)
	case kind == storage.KindBool:
		t.require(tagAt(o.c), x.NotEqual, numberTagReg)
		t.kind(x.AX, o.c)
		t.require(x.AX, x.Equal, x.Imm(heap.KindBool))
		t.Do(x.MOV, cell, bitsAt(o.c))
		t.Do(x.SHR, cell, x.Imm(kindBits))
	default:
		return false
	}
	t.requirePresent(e)
	t.write(e, t.o.row, cell)
	return true
}

func (t *translator) write(e entityRegs, row *storage.Row, cell x.Reg) {
	t.requireOpen(e, row)
	t.Do(x.MOV32, t.cell(e, row), cell)
	t.wrote(e, row)
}

// requireOpen is Entity.Open.
func (t *translator) requireOpen(e entityRegs, row *storage.Row) {
	t.store(x.DX)
	t.Do(x.MOV, x.AX, x.DX.At(storeEpoch))
	t.Do(x.MOV, x.CX, e.chunk.At(chunkBlocks))
	t.require(x.AX, x.Equal, x.CX.At(int32(layoutOf(row).index)*blockSize+blockStamp))
	if e == self && t.dirtied {
		return
	}
	t.Do(x.MOV, x.CX, e.chunk.At(chunkDisturbed+length))
	t.require(x.CX, x.Above, x.Imm(0))
	t.Do(x.MOV, x.AX, e.chunk.At(chunkDisturbed))
	t.Do(x.MOV, x.AX, x.AX.Indexed(x.CX, word).Plus(-word))
	t.require(x.AX, x.Equal, x.DX.At(storeTick))
}

// wrote is Entity.Wrote, and Watch.Mark for each watch of the row.
func (t *translator) wrote(e entityRegs, written *storage.Row) {
	t.Do(x.ADD, e.chunk.At(chunkWrites), x.Imm(1))
	if e != self || !t.dirtied {
		t.setBit(t.laneWord(e, chunkDirtied), e.lane)
		t.dirtied = t.dirtied || e == self
	}
	const watch, left = x.R10, x.R11
	row, done := address(t, written), t.Label()
	t.Do(x.MOV, x.AX, row)
	t.jumpIf(x.AX.At(rowWatches), x.NotEqual, x.Imm(0), t.aside(func() {
		next := t.Label()
		t.Do(x.MOV, x.AX, x.AX.At(rowWatches))
		t.Do(x.MOV, left, x.AX.At(length))
		t.Place(next)
		t.Do(x.SUB, left, x.Imm(1))
		t.Jump(x.Below, done)
		t.Do(x.MOV, x.AX, row)
		t.Do(x.MOV, x.AX, x.AX.At(rowWatches))
		t.Do(x.MOV, x.AX, x.AX.At(0))
		t.Do(x.MOV, watch, x.AX.Indexed(left, word))
		t.mark(watch, e)
		t.Jump(x.Always, next)
	}))
	t.Place(done)
}

func (t *translator) mark(watch x.Reg, e entityRegs) {
	listed, marks := t.Label(), x.DX.Indexed(x.CX, word)
	t.Do(x.MOV, x.AX, e.chunk.At(chunkOrdinal))
	t.Do(x.IMUL, x.AX, watch.At(watchChunkWords))
	t.Do(x.MOV, x.CX, e.lane)
	t.Do(x.SHR, x.CX, x.Imm(6))
	t.Do(x.ADD, x.CX, x.AX)
	t.Do(x.MOV, x.DX, watch.At(watchMarks))
	t.jumpIf(marks, x.NotEqual, x.Imm(0), listed)
	t.Do(x.MOV32, x.AX, watch.At(watchCount))
	t.Do(x.ADD, x.AX, x.Imm(1))
	t.Do(x.MOV32, watch.At(watchCount), x.AX)
	t.Do(x.SHL, x.AX, x.Imm(2))
	t.Do(x.ADD, x.AX, watch.At(watchListed))
	t.Do(x.MOV32, x.AX.At(-4), x.CX)
	t.Place(listed)
	t.setBit(marks, e.lane)
}

// setBit sets a bit of a word, modulo 64.
func (t *translator) setBit(in x.Mem, bit x.Reg) {
	t.Do(x.MOV, x.AX, in)
	t.Do(x.BTS, x.AX, bit)
	t.Do(x.MOV, in, x.AX)
}
