package scripting

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const apiHint = "tnx is the engine's; keep values of your own in tnx.state"

// computed names the members of tnx that its __index works out.
var computed = []string{"tick", "time", "paused"}

// A field of a table that Go builds for scripts.
type pair struct {
	name  string
	value lua51.Value
}

// newTable keeps the order of its pairs, which is the order that scripts iterate in.
func (rt *runtime) newTable(pairs ...pair) *heap.Table {
	table := rt.vm.NewTable()
	for _, p := range pairs {
		rt.vm.Define(table, p.name, p.value)
	}
	return table
}

// addAPI gives the mod its tnx.
func (m *mod) addAPI(directory *heap.Table) {
	rt := m.rt
	api := rt.newTable(
		pair{"state", m.state.Value()}, pair{"settings", m.settings}, pair{"mods", directory.Value()},
		m.function("spawn", m.spawn), m.function("spawn_many", m.spawnMany),
		m.function("each", m.each), m.function("count", m.count), m.function("first", m.first),
		m.function("cancel", m.cancel), m.function("emit", m.emit),
		m.function("load_scene", m.loadScene), m.function("pause", m.pause), m.function("quit", m.quit),
	)
	m.addFunctions(api, rt.app.Functions(), false)
	names := slices.Clone(computed)
	for name := range api.All() {
		names = append(names, name.Text())
	}
	rt.apiNames = names
	m.addData(api) // It is newer than scripts that read a name like it, and expect nil.
	names = slices.Concat(names, m.addPlayerAPI(api), m.addAPI2Functions(api))
	index := lua51.NewBuiltin(apiIndex, func(a lua51.Args) []lua51.Value {
		name := a.Get(2).Text()
		if cell := rt.clock.cell(name); cell != nil {
			return a.Give(cell.Value)
		}
		if name == "paused" {
			return a.Give(heap.Bool(rt.app.Paused()))
		}
		if v, ok := m.clientValue(name); ok {
			return a.Give(v)
		}
		rt.vm.Charge(10 * len(names))
		// Any other name is nil, so that a script can test for a later release's additions.
		if near := diag.Nearest(name, names); near != "" && !slices.Contains(rt.reserved, name) {
			rt.vm.Raise(fmt.Sprintf("tnx has no member %q", name), fmt.Sprintf("did you mean %q?", near))
		}
		return a.Give(lua51.Nil)
	})
	api.Meta = rt.newTable(pair{"__index", index}, pair{"__metatable", heap.Bool(false)})
	m.tnx = api.Value()
	m.define("tnx", m.tnx)
	rt.vm.FreezeTable(api, apiHint)
	if isOrdinary(m.Mod) || m.isClient { // Api 1 freezes all that it can reach.
		rt.vm.Freeze(api.Meta.Value())
		for _, member := range api.All() {
			if member.Table() == nil || !member.Frozen() { // What the mods share is frozen once.
				rt.vm.Freeze(member)
			}
		}
	}
}

// apiIndex names the __index of every tnx.
const apiIndex = "tnx.__index"

// A clock holds tnx.tick and tnx.time where compiled code can read them.
type clock struct{ tick, time lua51.Cell }

func (c *clock) set(app *framework.App) {
	c.tick.Value, c.time.Value = lua51.Integer(int(max(app.Tick(), 0))), lua51.Number(app.Time())
}

func (c *clock) cell(name string) *lua51.Cell {
	switch name {
	case "tick":
		return &c.tick
	case "time":
		return &c.time
	}
	return nil
}

func (c *clock) reading(handler *lua51.Function, key string) *lua51.Cell {
	if handler.Builtin == nil || handler.Builtin.Name != apiIndex {
		return nil
	}
	return c.cell(key)
}

// function wraps a function of tnx that acts on the world, which does not exist
// while scripts are loading.
func (m *mod) function(name string, fn func(lua51.Args) []lua51.Value) pair {
	qualified := "tnx." + name
	return pair{name, lua51.NewBuiltin(qualified, func(a lua51.Args) []lua51.Value {
		m.requireWorld(a, qualified)
		return fn(a)
	})}
}

func (m *mod) requireWorld(a lua51.Args, function string) {
	if !m.rt.loaded {
		a.VM.Raise(function+" cannot be called while scripts are loading", "call it from a hook, such as the main script's on_start")
	}
	if a.Get(1).Identical(m.tnx) {
		a.VM.Raise(function+" is not a method", "call it with a dot: "+function+"(…)")
	}
}

// modDirectory returns tnx.mods.
func (rt *runtime) modDirectory() *heap.Table {
	var mods []pair
	for _, definition := range rt.app.Game().Mods {
		m := rt.mods[definition]
		mods = append(mods, pair{m.Name, rt.newTable(
			pair{"state", m.state.View()},
			pair{"settings", m.settings},
			pair{"version", heap.String(m.Version)},
		).Value()})
	}
	directory := rt.newTable(mods...)
	rt.vm.FreezeShared(directory)
	return directory
}
