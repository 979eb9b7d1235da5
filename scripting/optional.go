package scripting

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

func (e entity) add(a lua51.Args) []lua51.Value {
	e.requireControl("add a component to")
	rt, m := e.rt, e.rt.caller()
	component := m.componentNamed(nameArgument(a, "add", 2))
	rt.check(e.CheckOptional(component))
	inits := rt.inits[:0]
	if fields := a.Get(3); lua51.IsTable(fields) {
		l := e.layouts[slices.Index(e.Components, component)]
		for name, v := range rt.vm.Entries(fields) {
			f := l.fieldNamed(name)
			if component.Tier == storage.Static {
				rt.raiseStore(f, 0, storage.ErrStatic)
			}
			inits = append(inits, m.init(l, f, v))
		}
		slices.SortFunc(inits, func(a, b schema.Init) int { return a.Field.Index - b.Field.Index }) // As a spawn draws its ranges.
	} else if !fields.IsNil() {
		badValue(a, "add", 2, "a table of fields", fields)
	}
	rt.inits = inits
	rt.check(rt.app.Add(e.place, component, inits))
	return nil
}

func (e entity) remove(a lua51.Args) []lua51.Value {
	e.requireControl("remove a component from")
	e.rt.check(e.rt.app.Remove(e.place, e.rt.caller().componentNamed(nameArgument(a, "remove", 2))))
	return nil
}

// bindOrdinary prepares the arguments of defer, after or every, if the one at a place is a method that only
// files with api 2 see. No file will be running at the call, so this settles what the method's name means,
// and that of the component which follows it.
func (e entity) bindOrdinary(a lua51.Args, at int) lua51.Args {
	rt, method := e.rt, a.Get(at)
	if method.Is(heap.KindString) {
		builtin, isBuiltin := rt.ordinaryBuiltins.method(method.Text())
		if !isBuiltin {
			return a
		}
		if _, hidden := e.member(method.Text(), rt.running.system); hidden {
			return a
		}
		method = builtin.value
	}
	fn := lua51.FunctionOf(method)
	if fn == nil || fn.Builtin == nil || !rt.vm.Ordinary() {
		return a
	}
	a.Values = slices.Clone(a.Values)
	a.Values[at-1] = method
	if name := a.Get(at + 1); name.Is(heap.KindString) && (fn.Builtin.Name == "Entity:add" || fn.Builtin.Name == "Entity:remove") {
		component := rt.caller().componentNamed(name.Text())
		a.Values[at] = heap.String(component.Mod.Name + ":" + component.Name)
	}
	return a
}

// requirePresent raises the error for using a component that the entity lacks for now.
func (e entity) requirePresent(presence *storage.Row, c *schema.Component) {
	if e.place.Present(presence) {
		return
	}
	hint := fmt.Sprintf(`test e:has(%q) first, or give it one with e:add(%[1]q)`, c.Name)
	if !e.rt.vm.Ordinary() {
		hint += ", which needs api = 2"
	}
	e.rt.vm.Raise(fmt.Sprintf("%s does not have %s, which is optional", e, c.Name), hint)
}

// presences implements scalar.World.Presences.
func (rt *runtime) presences(file, name string) []*storage.Row {
	f := rt.files[file]
	if f == nil {
		return nil
	}
	component, err := f.mod.ScriptComponent(name)
	if err != nil {
		return nil
	}
	if rt.presenceRows[component] == nil {
		rows := make([]*storage.Row, len(rt.classes))
		for i, c := range rt.classes {
			if c.IsOptional(component) && rt.app.AddsPlainly(c.Entity, component) {
				rows[i] = c.stored.Presence(storage.ComponentID(component.Index))
			}
		}
		rt.presenceRows[component] = rows
	}
	return rt.presenceRows[component]
}
