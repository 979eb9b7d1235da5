package scripting

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// functionCost prices a call of a plugin's function in instructions.
const functionCost = 20

// addFunctions puts the plugins' functions in the mod's tnx.
func (m *mod) addFunctions(api *lua.LTable) {
	for _, f := range m.rt.app.Functions() {
		table, path := api, strings.Split(f.Name, ".")
		for _, name := range path[:len(path)-1] {
			if table.RawGetString(name) == lua.LNil {
				table.RawSetString(name, newTable())
			}
			if table, _ = table.RawGetString(name).(*lua.LTable); table == nil || table == m.settings {
				break
			}
		}
		if last := path[len(path)-1]; table == nil || table == m.settings || table.RawGetString(last) != lua.LNil {
			m.rt.report(diag.Errorf(diag.Pos{}, "a plugin adds the function tnx.%s, and that name is taken", f.Name))
		} else {
			table.RawSetString(last, m.rt.vm.Function("tnx."+f.Name, m.adapt(f)))
		}
	}
}

func (m *mod) adapt(f framework.Function) lua.LGFunction {
	rt, name := m.rt, "tnx."+f.Name
	return func(ls *lua.LState) int {
		rt.vm.Charge(ls, functionCost+f.Cost)
		// The scratch journal is never marked, so it keeps no record of changes.
		im := importer{rt: rt, ls: ls, journal: &rt.scratch, lenient: true}
		c := framework.Call{
			App: rt.app, Mod: m.Mod, Args: make([]state.Value, ls.GetTop()),
			Cosmetic: rt.running.cosmetic, ReadOnly: rt.running.readOnly, Scratch: im.journal,
		}
		first := 0
		if f.TakesQuery {
			m.requireWorld(ls, name)
			c.Types, first = m.query(ls, name), 1
		}
		for i := first; i < len(c.Args); i++ {
			c.Args[i] = im.value(ls.Get(i + 1))
		}
		im.finish()
		result, err := f.Run(c)
		rt.check(ls, err)
		if list := result.Table(); f.Unpack && list != nil {
			for _, item := range list.All() {
				ls.Push(rt.export(ls, item))
			}
			return list.Size()
		}
		ls.Push(rt.export(ls, result))
		return 1
	}
}

// export copies a value into plain Lua tables. It is free outside a script, where ls is nil.
func (rt *runtime) export(ls *lua.LState, v state.Value) lua.LValue {
	if v.Kind() != state.KindTable {
		return rt.luaValue(v, false)
	}
	copies := map[*state.Table]*lua.LTable{}
	var pending []*state.Table
	convert := func(v state.Value) lua.LValue {
		table := v.Table()
		if table == nil {
			return rt.luaValue(v, false)
		}
		if copies[table] == nil {
			copies[table], pending = newTable(), append(pending, table)
		}
		return copies[table]
	}
	root := convert(v)
	for i := 0; i < len(pending); i++ { // Filling one may add more.
		for key, value := range pending[i].All() {
			if to := copies[pending[i]]; ls == nil {
				to.RawSet(rt.luaKey(key), convert(value))
			} else {
				rt.vm.Charge(ls, storeCost)
				lua51.RawSet(ls, to, rt.luaKey(key), convert(value))
			}
		}
	}
	return root
}
