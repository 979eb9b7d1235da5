package scripting

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// newSelf makes the self of the main script: its members, in front of the mod's state.
func (m *mod) newSelf() {
	class := &lua51.Class{Constant: func(name string, constant heap.Oracle) (lua51.Value, bool) {
		found, _, settled := m.main.find(name, constant)
		return found.value, settled && found.value.Is(heap.KindFunction)
	}}
	m.rt.mains[class] = m
	m.rt.name(class, m.Name+":self")
	m.subject = &ir.Subject{Class: class, Table: func(name string, constant heap.Oracle) *heap.Table {
		if found, _, settled := m.main.find(name, constant); !settled || !found.value.IsNil() {
			return nil
		}
		return m.state
	}}
	for _, name := range slices.Sorted(maps.Keys(m.main.members)) {
		if _, ok := m.main.method(name); ok {
			class.Add(m.main.describe(m.rt.vm.Names.Intern(name)))
		}
	}
}

// hook returns a method that the main script had when it was loaded.
func (m *mod) hook(name string) (handler, bool) {
	method, ok := m.main.method(name)
	if !ok {
		return handler{}, false
	}
	return handler{member: method}.following(m.main, name), true
}

func (m *mod) self() lua51.Value { return m.subject.Class.New(0) }

// activity is that of a method of the main script.
func (m *mod) activity(name string, budget int) activity {
	return activity{mod: m.Mod, owner: "main", name: name, context: m.subject.Hook(), budget: budget, interpreted: m.rt.audit > 0}
}

// mainMethods returns what the self of every main script has.
func (rt *runtime) mainMethods() *construct {
	c := (*construct)(nil).extend()
	for _, name := range []string{"after", "every"} {
		c.members[name] = member{value: lua51.NewBuiltin("Main:"+name, func(a lua51.Args) []lua51.Value {
			m := rt.mains[lua51.ClassOf(a.Get(1))]
			if m == nil {
				rt.vm.Raise(fmt.Sprintf("%s is a method of the main script's self, and was called on %s", name, typeName(a.Get(1))),
					fmt.Sprintf("call it with a colon: self:%s(…)", name))
			}
			rt.requireSimulation("start a timer of the main script")
			return a.Give(rt.startTimer(a, name, state.String(m.Name), func(method string) (bool, string) {
				if m.main.current(method).value.Is(heap.KindFunction) {
					return true, ""
				}
				return false, diag.Suggest(method, slices.Sorted(maps.Keys(m.main.members)))
			}))
		})}
	}
	return c
}

// schedule registers the hooks of the main script.
func (m *mod) schedule(r *framework.Registry) {
	hook := func(name string, budget int, args ...lua51.Value) func(*framework.App) error {
		a := m.activity(name, budget)
		method, _ := m.hook(name)
		args = append([]lua51.Value{m.self()}, args...)
		return func(*framework.App) error { return m.rt.run(&a, method.function(), args...) }
	}
	if _, ok := m.main.method(onStart); ok {
		r.OnStart(hook(onStart, startBudget))
	}
	if _, ok := m.main.method(onScene); ok {
		r.OnScene(func(name string) error { return hook(onScene, startBudget, heap.String(name))(m.rt.app) })
	}
	m.schedulePlayerHooks(r)
	for _, phase := range tickPhases {
		if _, ok := m.main.method(phase.String()); ok {
			r.System(framework.System{
				Name: "main:" + phase.String(), Phase: phase, Stage: framework.MainHooks, Mod: m.Mod,
				WhilePaused: phase == framework.Update,
				Run:         hook(phase.String(), hookBudget, lua51.Number(m.rt.app.Delta())),
			})
		}
	}
}
