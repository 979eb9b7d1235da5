package scripting

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const copiedHint = "the table was copied into state; write through the copy, as in `local t = tnx.state.t`"

// An importer turns Lua values into state. It copies plain tables, with their
// sharing and their cycles, and keeps a view of the same journal as a reference.
type importer struct {
	rt      *runtime
	ls      *lua.LState
	journal *state.Journal
	// lenient leaves the originals writable, for a copy that only Go will see.
	lenient bool
	copies  map[lua.LValue]*state.Table
	pending []lua.LValue
}

func (im *importer) key(v lua.LValue) state.Value {
	if key, _ := plainValue(v); !key.CanBeKey() {
		lua51.Raise(im.ls, fmt.Sprintf("cannot use %s as a key in state", typeName(v)), "a key can be a number, a string, a boolean or an entity")
	}
	return im.value(v)
}

func (im *importer) value(v lua.LValue) state.Value {
	rt := im.rt
	rt.vm.Charge(im.ls, storeCost/2)
	if m, ok := v.(mainSelf); ok {
		v = m.view
	}
	switch v := v.(type) {
	case lua.LString:
		rt.vm.Charge(im.ls, len(v)/64)
	case *entity:
		if v.exists() && rt.isSimulation(im.journal) {
			v.requireStorable(im.ls, "state")
		}
	case view:
		if v.journal() == im.journal && !v.readOnly {
			return v.made().Value()
		}
		return im.copy(v)
	case *lua.LTable:
		if rt.vm.Metatable(v) != nil {
			lua51.Raise(im.ls, "cannot store a table that has a metatable in state", "state holds plain data; keep behaviour in functions that take the table")
		}
		return im.copy(v)
	}
	plain, ok := plainValue(v)
	if !ok && im.lenient {
		lua51.Raise(im.ls, fmt.Sprintf("cannot pass %s to this function", typeName(v)), "it takes numbers, strings, booleans, entities and tables of those")
	} else if !ok {
		lua51.Raise(im.ls, fmt.Sprintf("cannot store %s in state", typeName(v)),
			"state holds numbers, strings, booleans, entities and tables of those, so that it can be rolled back and saved")
	}
	return plain
}

func (im *importer) copy(table lua.LValue) state.Value {
	if im.copies[table] == nil {
		if im.copies == nil {
			im.copies = map[lua.LValue]*state.Table{}
		}
		im.rt.vm.Charge(im.ls, 2*storeCost)
		im.copies[table], im.pending = im.journal.NewTable(), append(im.pending, table)
	}
	return im.copies[table].Value()
}

// finish fills the copies. It freezes the originals last, so that a failure leaves them writable.
func (im *importer) finish() {
	for i := 0; i < len(im.pending); i++ { // Filling one may add more.
		copied := im.copies[im.pending[i]]
		for key, v := range entries(im.ls, im.pending[i]) {
			copied.Set(im.key(key), im.value(v))
		}
	}
	for _, original := range im.pending {
		if table, ok := original.(*lua.LTable); ok && !im.lenient {
			im.rt.vm.FreezeTable(table, copiedHint)
		}
	}
}
