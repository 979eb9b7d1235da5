package scripting

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// An entity is one that a script holds, as it is at the moment.
type entity struct {
	*class
	handle storage.Handle
	// place means nothing unless exists is set.
	place  storage.Entity
	exists bool
}

// entityValues names the members of every entity that are not methods.
var entityValues = []string{"id", "type", "state"}

func (rt *runtime) classOf(stored storage.Entity) *class { return rt.classes[stored.Type().Index()] }

func (rt *runtime) entity(stored storage.Entity) entity {
	return entity{rt.classOf(stored), stored.Handle(), stored, true}
}

// find returns the entity of the class that a value, which may be one of its components, stands for.
func (c *class) find(v lua51.Value) entity {
	handle := lua51.HandleOf(v)
	// A redone tick may have given the handle to another type's entity.
	stored, ok := c.rt.store.Lookup(handle)
	return entity{c, handle, stored, ok && stored.Type() == c.stored}
}

// entityOf returns the entity that a value is, if it is one.
func entityOf(v lua51.Value) (entity, bool) {
	if !v.Is(heap.KindEntity) {
		return entity{}, false
	}
	return lua51.ClassOf(v).Object.(*class).find(v), true
}

// resolve returns the entity that a handle names, or nil once it is stale.
func (rt *runtime) resolve(h storage.Handle) lua51.Value {
	if stored, ok := rt.store.Lookup(h); ok {
		return rt.classOf(stored).lua.Entity(h)
	}
	return lua51.Nil
}

func (e entity) value() lua51.Value { return e.lua.Entity(e.handle) }

func (e entity) activity(h handler, name string) activity {
	return activity{
		mod: h.mod, owner: h.owner, name: name, entity: e, system: h.system,
		context: h.context, interpreted: h.context == nil || e.rt.audit > 0, cosmetic: e.handle.Cosmetic(), budget: hookBudget,
	}
}

func (e entity) String() string {
	if e.Entity == nil {
		return fmt.Sprintf("destroyed entity %d", e.handle)
	}
	return fmt.Sprintf("%s %d", e.Name, e.handle)
}

func (e entity) requireExists() {
	if !e.exists {
		e.rt.vm.Raise(fmt.Sprintf("the handle of entity %d is stale: the entity has been destroyed", e.handle),
			"test e:alive() before using an entity that was kept from an earlier tick")
	}
}

// String implements lua51.Object.
func (c *class) String(self lua51.Value) string { return c.find(self).String() }

// Get implements lua51.Object.
func (c *class) Get(self lua51.Value, name string) lua51.Value {
	rt, e := c.rt, c.find(self)
	if m := rt.memberOf(c.lua, name); m != nil {
		switch m.Kind {
		case lua51.Part:
			return m.Part.New(e.handle)
		case lua51.ID:
			return lua51.Integer(int(e.handle))
		case lua51.OwnState:
			return e.state()
		case lua51.Scripted:
			return c.construct.current(name).value
		}
		return m.Value
	}
	builtin, isBuiltin := rt.ordinaryBuiltins.method(name)
	isBuiltin = isBuiltin && rt.vm.Ordinary()
	if !isBuiltin {
		e.requireExists()
	}
	if c.construct == nil { // It is the class of entities that had gone, so this is such a method.
		return builtin.value
	}
	if m, ok := c.member(name, rt.running.system); ok {
		return m.value
	}
	if isBuiltin && !hasComponent(c.Entity, name) {
		return builtin.value
	}
	// Asking whether an entity has a method is ordinary Lua, and no mistake.
	mayLack := rt.methodNames[name] || slices.Contains(rt.entityHooks, name)
	if mayLack && !isCapitalised(name) && !slices.ContainsFunc(c.Components, func(c *schema.Component) bool { return c.Name == name }) {
		return lua51.Nil
	}
	found, err := c.Component(name)
	if err == nil {
		if c.Contested(found) {
			found, _ = c.ComponentFor(rt.caller().Mod, name) // It fails only where Component does.
		}
		return c.layouts[slices.Index(c.Components, found)].lua.New(e.handle)
	}
	if !mayLack {
		c.raiseUnknown(name, diag.From(err))
	}
	return lua51.Nil
}

func (rt *runtime) memberOf(c *lua51.Class, name string) *lua51.Member {
	if interned := rt.vm.Names.Find(name); interned != nil {
		return c.Member(interned)
	}
	return nil
}

func isCapitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

func (c *class) raiseUnknown(name string, notComponent *diag.Diagnostic) {
	if isCapitalised(name) {
		c.rt.vm.Raise(notComponent.Message, notComponent.Hint)
	}
	choices := slices.Clone(entityValues)
	for method := range c.construct.members {
		choices = append(choices, method)
	}
	slices.Sort(choices)
	for _, component := range c.Components {
		choices = append(choices, component.Name)
	}
	hint := "keep values of your own in self.state, or in a component"
	if near := diag.Nearest(name, choices); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	if _, later := c.rt.ordinaryBuiltins.method(name); later {
		hint = "entities have this method only in a mod with api = 2"
	}
	c.rt.vm.Raise(fmt.Sprintf("entity type %s has no component or method %.80q", c.Name, name), hint)
}

// Set implements lua51.Object.
func (c *class) Set(self lua51.Value, name string, _ lua51.Value) {
	e := c.find(self)
	e.requireExists()
	hint := fmt.Sprintf("keep values of your own in self.state.%.80s, or in a component", name)
	if component, err := c.Component(name); err == nil && c.IsOptional(component) {
		hint = fmt.Sprintf("write e:add(%q) or e:remove(%[1]q), or set its fields one at a time", name)
	} else if err == nil && len(component.Fields) > 0 {
		hint = fmt.Sprintf("set its fields one at a time, as in self.%s = …", component.Fields[0])
	} else if name == "state" {
		hint = "set its keys one at a time"
	}
	c.rt.vm.Raise(fmt.Sprintf("cannot assign to %.80s of entity %s", name, e), hint)
}

// state returns an entity's own. Under api 1 that is a stand-in until something is written to it, as
// it is for code that may not write it: reading must not change the simulation.
func (e entity) state() lua51.Value {
	e.requireExists()
	if t := e.rt.stateOf(e.handle); t != nil {
		return t.Value()
	}
	if a := e.rt.running; !a.readOnly && a.cosmetic == e.handle.Cosmetic() && e.rt.vm.Ordinary() {
		return e.rt.made(view{owner: e.handle}).Value()
	}
	return e.rt.unmadeState.New(e.handle)
}
