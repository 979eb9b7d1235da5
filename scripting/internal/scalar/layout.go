package scalar

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// Native code reads and writes the private fields of other packages, as the methods that
// are inlined into fast do. This is all that it knows of where they are. A field that is
// renamed or resized stops the program as it starts.

// The sizes of fields, and where the parts of a slice and of a value are.
const (
	word, sliceSize, valueSize = 8, 24, 16
	length, capacity           = 8, 16
	bitsOfValue                = 8
)

var numberTag = heap.Number(0).Pointer()

var (
	machineWorld, machineFrames  = offset[Machine]("world", word), offset[Machine]("frames", sliceSize)
	frameSize, frameFunction     = size[Machine]("frames"), offset[frame]("fn", word)
	frameProgram, frameAt        = offset[frame]("program", word), offset[frame]("at", word)
	frameBase, frameResults      = offset[frame]("base", word), offset[frame]("results", word)
	frameWant, frameRoom         = offset[frame]("want", word), offset[frame]("room", 2*word)
	frameEntered, machineStack   = offset[frame]("entered", 4), offset[Machine]("stack", sliceSize)
	opNext, opNative             = offset[op]("next", word), offset[op]("native", word)
	programBody, programCost     = offset[program]("body", word), offset[program]("cost", word)
	functionCode                 = offset[lua51.Function]("Code", 2*word)
	codeGeneric, codeRecent      = offset[ir.Code]("Generic", word), offset[ir.Code]("Recent", word)
	sourceContext, sourceLinked  = offset[ir.Program]("Context", word), offset[ir.Program]("Linked", 2*word)
	sourceParams, sourceVariadic = offset[ir.Program]("Params", word), offset[ir.Program]("Variadic", 1)
	vmLeft                       = offset[lua51.VM]("Left", word)
	functionCells                = offset[lua51.Function]("Cells", sliceSize)
	cellValue, machineSerial     = offset[lua51.Cell]("Value", valueSize), offset[Machine]("serial", word)
	shapeStyle, guardOrigin      = offset[heap.Shape]("style", 1), offset[heap.Guard]("origin", word)
	restBookmarked               = int32(field[heap.Table]("rest.bookmark").Offset) + offset[heap.Table]("rest.bookmark.made", word)
	originWrittenSlots           = offset[heap.Origin]("writtenSlots", word)
	originItemsWritten           = int32(field[heap.Origin]("items").Offset) + offset[heap.Origin]("items.written", 1)

	worldStore, worldClasses  = offset[World]("Store", word), offset[World]("Classes", sliceSize)
	worldWritable, vmWritable = offset[World]("Writable", 1), offset[lua51.VM]("Writable", word)
	worldStates               = offset[World]("States", sliceSize)
	stateHandle, stateTable   = offset[ownState]("handle", word), offset[ownState]("table", word)

	tableShape, shapeKeys      = offset[heap.Table]("shape", word), offset[heap.Shape]("keys", sliceSize)
	tableSlots, tableItems     = offset[heap.Table]("slots", sliceSize), offset[heap.Table]("items", sliceSize)
	tableGuard, guardJournal   = offset[heap.Table]("header.guard", word), offset[heap.Guard]("journal", word)
	tableRest, tableMeta       = offset[heap.Table]("rest", word), offset[heap.Table]("Meta", word)
	tableStamp, tableNoted     = offset[heap.Table]("header.stamp", word), offset[heap.Table]("noted", word)
	restPacked, restHoles      = offset[heap.Table]("rest.packed", sliceSize), offset[heap.Table]("rest.holes", word)
	restFar, restOther         = offset[heap.Table]("rest.far", word), offset[heap.Table]("rest.other", word)
	restNoted                  = offset[heap.Table]("rest.notedItems", sliceSize)
	journalEpoch               = offset[heap.Journal]("epoch", word)
	journalChanges, changeSize = offset[heap.Journal]("changes", sliceSize), size[heap.Journal]("changes")
	changeTable                = offset[heap.Journal]("changes.table", word)
	changeKey, changeOld       = offset[heap.Journal]("changes.key", valueSize), offset[heap.Journal]("changes.old", valueSize)

	storeTick, storeEpoch       = offset[storage.Store]("tick", word), offset[storage.Store]("epoch", word)
	storeTexts                  = int32(field[storage.Store]("names").Offset) + offset[storage.Store]("names.texts", sliceSize)
	poolSize                    = size[storage.Store]("ids")
	storeEntities               = offset[storage.Store]("ids", 2*int(poolSize)) + offset[storage.Store]("ids.entities", sliceSize)
	entityChunk, entityLane     = offset[storage.Entity]("chunk", word), offset[storage.Entity]("lane", word)
	typeIndex                   = offset[storage.Type]("index", word)
	chunkType, chunkOrdinal     = offset[storage.Chunk]("typ", word), offset[storage.Chunk]("ordinal", word)
	chunkStart                  = offset[storage.Chunk]("columns", 2*word) + offset[storage.Range]("Start", word)
	chunkAsleep, chunkWrites    = offset[storage.Chunk]("asleep", 1), offset[storage.Chunk]("writes", word)
	chunkCold, chunkHandles     = offset[storage.Chunk]("cold", sliceSize), offset[storage.Chunk]("handles", sliceSize)
	chunkActive, chunkDirtied   = offset[storage.Chunk]("active", sliceSize), offset[storage.Chunk]("dirtied", sliceSize)
	chunkDisturbed              = offset[storage.Chunk]("disturbed", sliceSize)
	chunkBlocks, blockSize      = offset[storage.Chunk]("blocks", sliceSize), size[storage.Chunk]("blocks")
	blockStamp, blockSlot       = offset[storage.Chunk]("blocks.stamp", word), offset[storage.Chunk]("blocks.slot", 2)
	rowWatches                  = offset[storage.Row]("watches", word)
	watchMarks, watchChunkWords = offset[storage.Watch]("marks", sliceSize), offset[storage.Watch]("chunkWords", word)
	watchListed, watchCount     = offset[storage.Watch]("listed", sliceSize), offset[storage.Watch]("count", 4)
)

// A table and a cell both start with a header, so tableGuard and tableStamp serve for either.

// handleNumber is the bits of a handle that say where it is in its pool.
const handleNumber = 1<<25 - 1

// field follows a path of names from T, through pointers and into elements.
func field[T any](path string) (f reflect.StructField) {
	f.Type = reflect.TypeFor[T]()
	for name := range strings.SplitSeq(path, ".") {
		holder := f.Type
		if holder.Kind() != reflect.Struct {
			holder = holder.Elem()
		}
		var found bool
		f, found = holder.FieldByName(name)
		if !found {
			panic(fmt.Sprintf("scalar: %s has no field %s", holder, name))
		}
	}
	return f
}

// offset returns where the last field of a path is in the struct that has it.
func offset[T any](path string, bytes int) int32 {
	f := field[T](path)
	if int(f.Type.Size()) != bytes {
		panic(fmt.Sprintf("scalar: field %s of %s does not have %d bytes", path, reflect.TypeFor[T](), bytes))
	}
	return int32(f.Offset)
}

// size returns that of an element of a field.
func size[T any](path string) int32 { return int32(field[T](path).Type.Elem().Size()) }

// A rowLayout is what is fixed of where a row's cells are.
type rowLayout struct {
	typ                   uintptr
	cosmetic              bool
	index, offset, stride int64
	// cells is 0 for a cold row.
	cells       uintptr
	frameStride int64
}

func layoutOf(r *storage.Row) rowLayout {
	row := reflect.ValueOf(r).Elem()
	typ := row.FieldByName("typ")
	l := rowLayout{
		typ: typ.Pointer(), cosmetic: typ.Elem().FieldByName("cosmetic").Bool(),
		index: row.FieldByName("index").Int(), offset: row.FieldByName("offset").Int(), stride: row.FieldByName("stride").Int(),
	}
	if slab := row.FieldByName("slab").Elem(); slab.IsValid() {
		l.cells, l.frameStride = slab.FieldByName("cells").Pointer(), slab.FieldByName("frameStride").Int()
	}
	return l
}
