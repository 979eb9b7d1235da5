package scripting

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const apiHint = "tnx is the engine's; keep values of your own in tnx.state"

// reserved names are for plugins that a runner may lack, so they are nil and not misspelt.
var reserved = []string{"input", "profile", "physics", "near", "nearest", "hud", "sound"}

// computed names the members of tnx that its __index works out.
var computed = []string{"tick", "time", "paused"}

// api returns the mod's tnx table.
func (m *mod) api(directory *lua.LTable) *lua.LTable {
	rt := m.rt
	members := []pair{
		{"state", view{rt: rt, table: m.state}}, {"settings", m.settings}, {"mods", directory},
		m.function("spawn", m.spawn), m.function("spawn_many", m.spawnMany),
		m.function("each", m.each), m.function("count", m.count), m.function("first", m.first),
		m.function("cancel", m.cancel), m.function("emit", m.emit),
		m.function("load_scene", m.loadScene), m.function("pause", m.pause), m.function("quit", m.quit),
	}
	api := newTable(members...)
	m.addFunctions(api)
	names := slices.Clone(computed)
	for name := range lua51.Entries(api) {
		names = append(names, name.String())
	}
	rt.apiNames = names
	// Package compile knows this function by name.
	index := rt.vm.Function("tnx.__index", func(ls *lua.LState) int {
		switch name, _ := ls.Get(2).(lua.LString); name {
		case "tick":
			ls.Push(rt.vm.Number(float64(max(rt.app.Tick(), 0))))
		case "time":
			ls.Push(rt.vm.Number(rt.app.Time()))
		case "paused":
			ls.Push(lua.LBool(rt.app.Paused()))
		default:
			rt.vm.Charge(ls, 10*len(names))
			// Any other name is nil, so that a script can test for a later release's additions.
			if near := diag.Nearest(string(name), names); near != "" && !slices.Contains(reserved, string(name)) {
				lua51.Raise(ls, fmt.Sprintf("tnx has no member %q", name), fmt.Sprintf("did you mean %q?", near))
			}
			ls.Push(lua.LNil)
		}
		return 1
	})
	api.Metatable = newTable(pair{"__index", index}, pair{"__metatable", lua.LFalse})
	rt.vm.FreezeTable(api, apiHint)
	return api
}

// function wraps a function of tnx that acts on the world, which does not exist
// while scripts are loading.
func (m *mod) function(name string, fn lua.LGFunction) pair {
	qualified := "tnx." + name
	return pair{name, m.rt.vm.Function(qualified, func(ls *lua.LState) int {
		m.requireWorld(ls, qualified)
		return fn(ls)
	})}
}

func (m *mod) requireWorld(ls *lua.LState, function string) {
	if !m.rt.loaded {
		lua51.Raise(ls, function+" cannot be called while scripts are loading", "call it from a hook, such as the main script's on_start")
	}
	if ls.Get(1) == lua51.RawGet(m.env, lua.LString("tnx")) && ls.GetTop() > 0 {
		lua51.Raise(ls, function+" is not a method", "call it with a dot: "+function+"(…)")
	}
}

// modDirectory returns tnx.mods.
func (rt *runtime) modDirectory() *lua.LTable {
	var mods []pair
	for _, definition := range rt.app.Game().Mods {
		m := rt.mods[definition]
		mods = append(mods, pair{m.Name, newTable(
			pair{"state", view{rt: rt, table: m.state, readOnly: true}},
			pair{"settings", m.settings},
			pair{"version", lua.LString(m.Version)},
		)})
	}
	directory := newTable(mods...)
	rt.vm.Freeze(directory)
	return directory
}
