package scripting

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// An entity is the scalar proxy for one. There is one proxy per handle, so that
// scripts can compare entities and use them as keys.
type entity struct {
	class  *class // nil if the handle was already stale
	rt     *runtime
	handle storage.Handle
	stored storage.Entity
	// components is made on first use, parallel to class.layouts.
	components []component
	// spawning is set during on_spawn, which may still write Static fields.
	spawning bool
}

// entityValues names the members of every entity that are not methods.
var entityValues = []string{"id", "type", "state"}

func (rt *runtime) proxy(stored storage.Entity) *entity {
	handle, class := stored.Handle(), rt.classes[stored.Type().Index()]
	i := handle.Index()
	if i >= len(rt.proxies) {
		rt.proxies = append(rt.proxies, make([]*entity, i+1-len(rt.proxies))...)
	}
	e := rt.proxies[i]
	if e == nil || e.handle != handle || e.class != class {
		e = &entity{class: class, rt: rt, handle: handle}
		rt.proxies[i] = e
	}
	e.stored = stored // A redone tick may have put the handle elsewhere.
	return e
}

// resolve returns the entity that a handle names, or nil once it is stale.
func (rt *runtime) resolve(h storage.Handle) lua.LValue {
	if stored, ok := rt.store.Lookup(h); ok {
		return rt.proxy(stored)
	}
	return lua.LNil
}

func (e *entity) activity(h handler, name string) activity {
	return activity{
		mod: h.mod, owner: h.owner, name: name, entity: e, system: h.system,
		cosmetic: e.handle.Cosmetic(), budget: hookBudget,
	}
}

func (*entity) Type() lua.LValueType { return lua.LTUserData }

func (e *entity) String() string {
	if e.class == nil {
		return fmt.Sprintf("destroyed entity %d", e.handle)
	}
	return fmt.Sprintf("%s %d", e.class.Name, e.handle)
}

func (e *entity) exists() bool { return e.class != nil && e.stored.Handle() == e.handle }

func (e *entity) requireExists(ls *lua.LState) {
	if !e.exists() {
		lua51.Raise(ls, fmt.Sprintf("the handle of entity %d is stale: the entity has been destroyed", e.handle),
			"test e:alive() before using an entity that was kept from an earlier tick")
	}
}

// Get implements lua51.Object.
func (e *entity) Get(ls *lua.LState, key *lua51.Key) lua.LValue {
	if e.class != nil {
		if s := e.class.slots.get(key); s.component > 0 {
			return e.component(s.component - 1)
		} else if s.value != nil {
			return s.value
		}
	}
	if key.Name == "id" {
		return e.rt.vm.Number(float64(e.handle))
	}
	if m, ok := e.rt.builtins.members[key.Name]; ok {
		return m.value
	}
	e.requireExists(ls)
	if key.Name == "state" {
		if table := (view{rt: e.rt, owner: e.handle}).existing(); table != nil {
			return view{rt: e.rt, table: table}
		}
		return view{rt: e.rt, owner: e.handle}
	}
	if m, ok := e.class.member(key.Name, e.rt.running.system); ok {
		return m.value
	}
	found, err := e.class.Component(key.Name)
	if err == nil {
		if e.class.Contested(found) {
			found, _ = e.class.ComponentFor(e.rt.caller(ls).Mod, key.Name) // It fails only where Component does.
		}
		return e.component(slices.Index(e.class.Components, found))
	}
	// Asking whether an entity has a method is ordinary Lua, and no mistake.
	if !e.rt.methodNames[key.Name] && !slices.Contains(e.rt.entityHooks, key.Name) {
		e.raiseUnknown(ls, key.Name, diag.From(err))
	}
	return lua.LNil
}

func (e *entity) raiseUnknown(ls *lua.LState, name string, notComponent *diag.Diagnostic) {
	if name != "" && name[0] >= 'A' && name[0] <= 'Z' {
		lua51.Raise(ls, notComponent.Message, notComponent.Hint)
	}
	choices := slices.Clone(entityValues)
	for method := range e.class.construct.members {
		choices = append(choices, method)
	}
	slices.Sort(choices)
	for _, c := range e.class.Components {
		choices = append(choices, c.Name)
	}
	hint := "keep values of your own in self.state, or in a component"
	if near := diag.Nearest(name, choices); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	lua51.Raise(ls, fmt.Sprintf("entity type %s has no component or method %.80q", e.class.Name, name), hint)
}

// Set implements lua51.Object.
func (e *entity) Set(ls *lua.LState, key *lua51.Key, _ lua.LValue) {
	e.requireExists(ls)
	hint := fmt.Sprintf("keep values of your own in self.state.%.80s, or in a component", key.Name)
	if c, err := e.class.Component(key.Name); err == nil && len(c.Fields) > 0 {
		hint = fmt.Sprintf("set its fields one at a time, as in self.%s = …", c.Fields[0])
	} else if key.Name == "state" {
		hint = "set its keys one at a time"
	}
	lua51.Raise(ls, fmt.Sprintf("cannot assign to %.80s of entity %s", key.Name, e), hint)
}

func (e *entity) component(i int) *component {
	if e.components == nil {
		e.components = make([]component, len(e.class.layouts))
		for i := range e.components {
			e.components[i] = component{e, &e.class.layouts[i]}
		}
	}
	return &e.components[i]
}
