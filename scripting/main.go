package scripting

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A mainSelf is the self of a main script: its methods, in front of the mod's state.
type mainSelf struct {
	view
	mod *mod
}

func (m *mod) self() lua.LValue { return mainSelf{view{rt: m.rt, table: m.state}, m} }

// Index implements lua51.Table.
func (m mainSelf) Index(ls *lua.LState, key lua.LValue) lua.LValue {
	name, _ := key.(lua.LString)
	found, isMember := m.mod.main.members[string(name)]
	if isMember && found.value.Type() == lua.LTFunction {
		return found.value
	}
	// Any other member is a default, which state can override.
	if v := m.view.Index(ls, key); v != lua.LNil || !isMember {
		return v
	}
	return found.value
}

// SetIndex implements lua51.Table.
func (m mainSelf) SetIndex(ls *lua.LState, key, value lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		if _, hides := m.mod.main.method(string(name)); hides {
			lua51.Raise(ls, fmt.Sprintf("cannot assign to self.%s: it would hide the method of that name", name), "give the value another name")
		}
	}
	m.view.SetIndex(ls, key, value)
}

// mainMethods returns what the self of every main script has.
func (rt *runtime) mainMethods() *construct {
	c := (*construct)(nil).extend()
	for _, name := range []string{"after", "every"} {
		c.members[name] = member{value: rt.vm.Function("Main:"+name, func(ls *lua.LState) int {
			self, ok := ls.Get(1).(mainSelf)
			if !ok {
				lua51.Raise(ls, fmt.Sprintf("%s is a method of the main script's self, and was called on %s", name, typeName(ls.Get(1))),
					fmt.Sprintf("call it with a colon: self:%s(…)", name))
			}
			rt.requireSimulation(ls, "start a timer of the main script")
			main := self.mod.main
			ls.Push(rt.startTimer(ls, name, state.String(self.mod.Name), func(method string) (bool, string) {
				if _, ok := main.method(method); ok {
					return true, ""
				}
				return false, diag.Suggest(method, slices.Sorted(maps.Keys(main.members)))
			}))
			return 1
		})}
	}
	return c
}

// schedule registers the hooks of the main script.
func (m *mod) schedule(r *framework.Registry) {
	hook := func(name string, budget int, args ...lua.LValue) func(*framework.App) error {
		a := activity{mod: m.Mod, owner: "main", name: name, budget: budget}
		fn, args := m.main.members[name].value, append([]lua.LValue{m.self()}, args...)
		return func(*framework.App) error { return m.rt.run(a, fn, args...) }
	}
	if _, ok := m.main.method(onStart); ok {
		r.OnStart(hook(onStart, startBudget))
	}
	if _, ok := m.main.method(onScene); ok {
		r.OnScene(func(name string) error { return hook(onScene, startBudget, lua.LString(name))(m.rt.app) })
	}
	for _, phase := range tickPhases {
		if _, ok := m.main.method(phase.String()); ok {
			r.System(framework.System{
				Name: "main:" + phase.String(), Phase: phase, Stage: framework.MainHooks, Mod: m.Mod,
				WhilePaused: phase == framework.Update,
				Run:         hook(phase.String(), hookBudget, lua.LNumber(m.rt.app.Delta())),
			})
		}
	}
}
