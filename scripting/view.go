package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// storeCost prices a write to state in instructions, which bounds its memory.
const storeCost = 30

// readCost prices a read.
const readCost = 3

// A view is a table of state as a script sees it. Views of one table are equal.
type view struct {
	rt *runtime
	// table is nil for an entity's own state, which is found through owner and
	// made by the first write: reading must not change the simulation.
	table *state.Table
	owner storage.Handle
	// readOnly is for another mod's state.
	readOnly bool
}

func (view) Type() lua.LValueType { return lua.LTUserData }
func (view) String() string       { return "table" }

func (rt *runtime) statesOf(h storage.Handle) *state.Table {
	if h.Cosmetic() {
		return rt.entityState[1]
	}
	return rt.entityState[0]
}

// existing returns the table, or nil if it has not been made.
func (v view) existing() *state.Table {
	if v.table != nil {
		return v.table
	}
	return v.rt.statesOf(v.owner).Get(state.Entity(v.owner)).Table()
}

func (v view) journal() *state.Journal {
	if v.table != nil {
		return v.table.Journal()
	}
	return v.rt.statesOf(v.owner).Journal()
}

func (v view) made() *state.Table {
	table := v.existing()
	if table == nil {
		table = v.journal().NewTable()
		v.rt.statesOf(v.owner).Set(state.Entity(v.owner), table.Value())
	}
	return table
}

func (rt *runtime) isSimulation(j *state.Journal) bool { return j == rt.entityState[0].Journal() }

// forget drops the state of a destroyed entity.
func (rt *runtime) forget(h storage.Handle) { rt.statesOf(h).Set(state.Entity(h), state.Value{}) }

// Index implements lua51.Table.
func (v view) Index(ls *lua.LState, key lua.LValue) lua.LValue {
	v.rt.vm.Charge(ls, readCost)
	k, _ := plainValue(key)
	if table := v.existing(); table != nil {
		return v.rt.luaValue(table.Get(k), v.readOnly)
	}
	return lua.LNil
}

// SetIndex implements lua51.Table.
func (v view) SetIndex(ls *lua.LState, key, value lua.LValue) {
	v.requireWritable(ls)
	im := importer{rt: v.rt, ls: ls, journal: v.journal()}
	k, stored := im.key(key), im.value(value)
	im.finish()
	if stored.Kind() != state.KindNil || v.existing() != nil {
		table := v.made()
		length := table.Len()
		// Filling a hole in a list walks the items that it joins on.
		table.Set(k, stored)
		v.rt.vm.Charge(ls, 2*readCost*max(table.Len()-length, 0))
	}
}

// Move implements lua51.Mover, so that a destroyed entity does not become a hole.
func (v view) Move(ls *lua.LState, from, to int) {
	v.requireWritable(ls)
	v.rt.vm.Charge(ls, storeCost)
	if table := v.existing(); table != nil {
		table.Set(state.Number(float64(to)), table.Get(state.Number(float64(from))))
	}
}

func (v view) requireWritable(ls *lua.LState) {
	if v.readOnly {
		lua51.Raise(ls, "cannot write to another mod's state", `call a function that the mod provides, from require("mod:file")`)
	}
	if v.rt.requireWriter(ls, "write to state"); v.rt.isSimulation(v.journal()) {
		v.rt.requireSimulation(ls, "write to the simulation's state")
	}
}

// Len implements lua51.Table.
func (v view) Len() int {
	if table := v.existing(); table != nil {
		return table.Len()
	}
	return 0
}

// Next implements lua51.Table. It passes over a stale entity, which reads as nil.
func (v view) Next(ls *lua.LState, after lua.LValue) (lua.LValue, lua.LValue) {
	v.rt.vm.Charge(ls, 2*readCost)
	key, ok := plainValue(after)
	if !ok {
		lua51.Raise(ls, "invalid key to 'next'", "")
	}
	for table := v.existing(); table != nil; {
		var value state.Value
		if key, value = table.Next(key); key.Kind() == state.KindNil {
			break
		}
		if seen := v.rt.luaValue(value, v.readOnly); seen != lua.LNil {
			return v.rt.luaKey(key), seen
		}
		v.rt.vm.Charge(ls, storeCost)
	}
	return lua.LNil, lua.LNil
}

// plainValue converts anything but a table, a function or a component.
func plainValue(v lua.LValue) (state.Value, bool) {
	switch v := v.(type) {
	case lua.LString:
		return state.String(string(v)), true
	case lua.LNumber:
		return state.Number(float64(v)), true
	case lua.LBool:
		return state.Bool(bool(v)), true
	case *entity:
		return state.Entity(v.handle), true
	}
	return state.Value{}, v == lua.LNil
}

func (rt *runtime) luaValue(v state.Value, readOnly bool) lua.LValue {
	switch v.Kind() {
	case state.KindNumber:
		return rt.vm.Number(v.Number())
	case state.KindString:
		return lua.LString(v.Text())
	case state.KindBool:
		return lua.LBool(v.Bool())
	case state.KindEntity:
		return rt.resolve(v.Entity())
	case state.KindTable:
		return view{rt: rt, table: v.Table(), readOnly: readOnly}
	}
	return lua.LNil
}

// luaKey is luaValue for a key, which cannot be nil. A stale entity is therefore a
// proxy that is not alive, with which the script can remove the key.
func (rt *runtime) luaKey(key state.Value) lua.LValue {
	if v := rt.luaValue(key, false); v != lua.LNil {
		return v
	}
	h := key.Entity()
	if rt.stale[h] == nil {
		rt.stale[h] = &entity{rt: rt, handle: h}
	}
	return rt.stale[h]
}
