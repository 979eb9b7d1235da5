package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Room that a table starts with. Left at zero, gopher-lua allocates 32 slots on
// the first store.
const (
	emptyListRoom = 4
	leastHashRoom = 1
)

func (f *function) constructor(e *ast.TableExpr) {
	items, names := 0, 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		} else if _, ok := field.Key.(*ast.StringExpr); ok {
			names++
		}
	}
	// A computed key may be a list index, and then only the runtime knows where
	// the items go.
	native := items+names == len(e.Fields) && items <= maxC*lua.FieldsPerFlush
	if len(e.Fields) == 0 {
		items = emptyListRoom
	}
	table := f.reserve(1)
	f.emit(lua.OP_NEWTABLE, table, min(items, maxC), min(max(names, leastHashRoom), maxC))

	// Items wait in registers, and are stored a batch at a time.
	stored, waiting := 0, 0
	flush := func(count int) {
		switch {
		case native:
			f.emit(lua.OP_SETLIST, table, max(count, 0), stored/lua.FieldsPerFlush+1)
		case count == all:
			f.emit(lua.OP_CALL, table+1, 0, 1)
		default:
			f.emit(lua.OP_CALL, table+1, count+3, 1)
		}
		stored, waiting, f.free = stored+waiting, 0, table+1
	}
	for i, field := range e.Fields {
		if field.Key != nil {
			f.keyedField(table, field)
			continue
		}
		if waiting == 0 && !native {
			f.pushConstant(f.unit.Runtime.Intrinsic(InitList))
			f.move(f.reserve(1), table)
			f.pushConstant(lua.LNumber(stored + 1))
		}
		if i == len(e.Fields)-1 && isOpen(field.Value) {
			f.several(field.Value, all)
			flush(all)
			return
		}
		f.push(field.Value)
		if waiting++; waiting == lua.FieldsPerFlush {
			flush(waiting)
		}
	}
	if waiting > 0 {
		flush(waiting)
	}
}

func (f *function) keyedField(table int, field *ast.Field) {
	base := f.free
	if name, ok := field.Key.(*ast.StringExpr); ok {
		key, value := f.operand(name), f.operand(withName(field.Value, name.Value))
		f.emit(lua.OP_SETTABLEKS, table, key, value)
	} else {
		f.intrinsic(InitIndex, field.Key.Line(), 0, &held{register: table}, field.Key, field.Value)
	}
	f.free = base
}
