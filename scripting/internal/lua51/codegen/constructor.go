package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

func (f *function) constructor(e *ast.TableExpr) {
	builder := f.free
	f.intrinsic(NewBuilder, f.line, 1)
	flush := func(count int) {
		f.emit(lua.OP_CALL, builder, count+1, 2)
		f.free = builder + 1
	}
	for i, field := range e.Fields {
		f.allowRelay()
		switch {
		case field.Key != nil:
			f.store(&held{register: builder}, field.Key, field.Value, field.Key.Line())
		case i == len(e.Fields)-1 && resolve.Open(field.Value):
			f.pushResults(field.Value, all)
			flush(all)
		case f.push(field.Value) == builder+limit.ItemBatch:
			flush(limit.ItemBatch)
		}
	}
	if waiting := f.free - builder - 1; waiting > 0 {
		flush(waiting)
	}
	f.emit(lua.OP_LEN, builder, builder, 0)
}
