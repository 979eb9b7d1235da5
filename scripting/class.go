package scripting

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A class is what the entities of one type have in common, as scripts see them.
type class struct {
	// Entity is nil for the class of entities that had gone before a script met them.
	*schema.Entity
	rt        *runtime
	stored    *storage.Type
	lua       *lua51.Class
	construct *construct
	layouts   []*layout // parallel to Entity.Components
	rotation  []*storage.Row
	// handlers holds, for each hook that is not a tick hook, the type's own hook and then its systems'.
	handlers map[string][]handler
	// subjects describes an entity to the compiler, by the system that lends it methods.
	subjects map[*construct]*ir.Subject
}

// A handler is a method, bound to a type.
type handler struct {
	member
	owner  string
	system *construct
	// context is nil if the method is to be interpreted.
	context *ir.Context
}

// newGoneClass returns the class that has only what every entity does.
func (rt *runtime) newGoneClass() *class {
	c := &class{rt: rt}
	c.lua = &lua51.Class{Object: c}
	c.lua.Add(lua51.Member{Name: rt.vm.Names.Intern("id"), Kind: lua51.ID})
	c.addMembers(rt.builtins)
	return c
}

func (c *class) addMembers(methods *construct) {
	for _, name := range slices.Sorted(maps.Keys(methods.members)) {
		c.lua.Add(lua51.Member{Name: c.rt.vm.Names.Intern(name), Value: methods.members[name].value})
	}
}

func (rt *runtime) newClass(e *schema.Entity, t *storage.Type, methods *construct) *class {
	c, names := rt.newGoneClass(), rt.vm.Names
	c.Entity, c.stored, c.lua.Type, c.construct, c.rotation = e, t, t, methods, rt.app.Rotation(e)
	c.handlers, c.subjects = map[string][]handler{}, map[*construct]*ir.Subject{}
	c.lua.Add(lua51.Member{Name: names.Intern("type"), Value: rt.vm.Literal(e.Name)})
	c.lua.Add(lua51.Member{Name: names.Intern("state"), Kind: lua51.OwnState})
	c.addMembers(methods)
	for _, name := range slices.Sorted(maps.Keys(methods.members)) {
		if methods.members[name].mod != nil && hasComponent(e, name) {
			rt.report(diag.Errorf(rt.definedAt(methods, name), "the script of %s defines %s, which is one of its components", e.Name, name).
				WithHint("give the script's member another name"))
		}
	}
	for _, component := range e.Components {
		l := c.newLayout(component)
		c.layouts = append(c.layouts, l)
		// A bare name that two components share is no member: its meaning depends on who asks.
		if key := e.Key(component); key != component.Name || !e.Contested(component) {
			l.key = names.Intern(key).Value
			c.lua.Add(lua51.Member{Name: names.Intern(key), Kind: lua51.Part, Part: l.lua})
		}
	}
	c.listen(e.Name, methods, nil)
	return c
}

func hasComponent(e *schema.Entity, name string) bool {
	_, err := e.Component(name)
	return err == nil
}

// listen adds the hooks of a script that are not tick hooks.
func (c *class) listen(owner string, methods, system *construct) {
	for _, name := range c.rt.entityHooks {
		if m, ok := methods.method(name); ok && !slices.Contains(tickHooks, name) {
			c.handlers[name] = append(c.handlers[name], c.bind(m, owner, system))
		}
	}
}

func (c *class) bind(m member, owner string, system *construct) handler {
	h := handler{member: m, owner: owner, system: system}
	if system != nil || c.Width != schema.WidthScalar {
		h.context = c.subject(system).Hook()
	}
	return h
}

func (c *class) subject(system *construct) *ir.Subject {
	if c.subjects[system] == nil {
		c.subjects[system] = &ir.Subject{Class: c.lua, Constant: func(name string) (lua51.Value, bool) {
			m, ok := c.member(name, system)
			return m.value, ok
		}}
	}
	return c.subjects[system]
}

// member returns a method or constant of the class, or else one lent by a system.
func (c *class) member(name string, system *construct) (member, bool) {
	m, ok := c.construct.members[name]
	switch {
	case ok:
	case name == "type":
		return member{value: heap.String(c.Name)}, true
	case system != nil:
		m, ok = system.members[name]
	}
	return m, ok
}

// handler returns the method that a deferred call or a timer names.
func (c *class) handler(name string, system *construct) handler {
	m, _ := c.member(name, system)
	if m.mod == nil {
		m.mod = c.Mod
	}
	return c.bind(m, c.Name, system)
}

// hasMethod also gives a hint for a name that is not one.
func (c *class) hasMethod(name string) (bool, string) {
	if m, _ := c.member(name, c.rt.running.system); m.value.Is(heap.KindFunction) {
		return true, ""
	}
	return false, diag.Suggest(name, slices.Sorted(maps.Keys(c.construct.members)))
}
