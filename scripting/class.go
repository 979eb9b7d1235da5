package scripting

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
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
	// filter passes the entities that a system's hook is for.
	filter storage.Filter
	// from has the method by this name, if that may change.
	from *construct
	name string
}

// following returns the handler of a hook, for whatever a construct comes to have under its name.
func (h handler) following(c *construct, name string) handler {
	if c.live {
		h.from, h.name = c, name
	}
	return h
}

// function returns the method as it is now, which may be nil.
func (h *handler) function() lua51.Value {
	if h.from == nil {
		return h.value
	}
	return h.from.current(h.name).value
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
		c.lua.Add(methods.describe(c.rt.vm.Names.Intern(name)))
	}
}

// describe returns a member as compiled code sees it.
func (c *construct) describe(name *heap.Name) lua51.Member {
	if c.live {
		return lua51.Member{Name: name, Kind: lua51.Scripted}
	}
	return lua51.Member{Name: name, Value: c.members[name.Text()].value}
}

// name lets a save find a class again.
func (rt *runtime) name(c *lua51.Class, name string) { c.Name, rt.named[name] = name, c }

func (rt *runtime) newClass(e *schema.Entity, t *storage.Type, methods *construct) *class {
	c, names := rt.newGoneClass(), rt.vm.Names
	c.Entity, c.stored, c.lua.Type, c.construct, c.rotation = e, t, t, methods, compile.RotationRows(rt.app, e)
	c.handlers, c.subjects = map[string][]handler{}, map[*construct]*ir.Subject{}
	rt.name(c.lua, e.Mod.Name+":"+e.Name)
	c.lua.Constant = func(name string, constant heap.Oracle) (lua51.Value, bool) {
		m, _, settled := methods.find(name, constant)
		return m.value, settled
	}
	c.lua.Ordinary = func(name string, constant heap.Oracle) (lua51.Value, bool) {
		return c.ordinaryMethod(name, maps.Values(rt.systems), constant)
	}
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
	c.listen(e.Name, methods, nil, nil)
	return c
}

func hasComponent(e *schema.Entity, name string) bool {
	_, err := e.Component(name)
	return err == nil
}

// listen adds the hooks of a script that are not tick hooks.
func (c *class) listen(owner string, methods, system *construct, filter storage.Filter) {
	for _, name := range c.rt.entityHooks {
		if m, ok := methods.method(name); ok && !slices.Contains(tickHooks, name) {
			h := c.bind(m, owner, system).following(methods, name)
			h.filter = filter
			c.handlers[name] = append(c.handlers[name], h)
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
		c.subjects[system] = &ir.Subject{Class: c.lua, Constant: func(name string, constant heap.Oracle) (lua51.Value, bool) {
			m, _, settled := c.lookUp(name, system, constant)
			return m.value, settled && !m.value.IsNil()
		}, Ordinary: func(name string, constant heap.Oracle) (lua51.Value, bool) {
			return c.ordinaryMethod(name, slices.Values([]*construct{system}), constant)
		}}
	}
	return c.subjects[system]
}

// member returns a method or constant of the class, or else one lent by a system.
func (c *class) member(name string, system *construct) (member, bool) {
	m, _, _ := c.lookUp(name, system, anything)
	return m, !m.value.IsNil()
}

// lookUp is member, in the manner of construct.find.
func (c *class) lookUp(name string, system *construct, constant heap.Oracle) (m member, owner *heap.Table, settled bool) {
	m, owner, settled = c.construct.find(name, constant)
	switch {
	case !settled || !m.value.IsNil():
	case name == "type":
		m.value = heap.String(c.Name)
	case system != nil:
		return system.find(name, constant)
	}
	return m, owner, settled
}

// handler returns the method that a deferred call or a timer names.
func (c *class) handler(name string, system *construct) handler {
	m, _ := c.member(name, system)
	if m.mod == nil {
		m.mod = c.Mod
	}
	return c.bind(m, c.Name, system)
}

// callback returns the handler for a function that is deferred, or that a timer calls.
func (c *class) callback(fn lua51.Value, system *construct) handler {
	return c.bind(member{value: fn, mod: cmp.Or(c.rt.authorOf(fn), c.Mod)}, c.Name, system)
}

// authorOf returns the mod that has a function's code, or nil.
func (rt *runtime) authorOf(v lua51.Value) *schema.Mod {
	if p := lua51.FunctionOf(v).Proto; p != nil && rt.unitOf[p.Unit].mod != nil {
		return rt.unitOf[p.Unit].mod.Mod
	}
	return nil
}

// callbackName is what the statistics and errors call such a function.
func callbackName(v lua51.Value) string {
	if fn := lua51.FunctionOf(v); fn.Proto != nil {
		return fn.Proto.Label
	}
	return lua51.FunctionOf(v).Builtin.Name
}

// hasMethod also gives a hint for a name that is not one.
func (c *class) hasMethod(name string) (bool, string) {
	if m, _ := c.member(name, c.rt.running.system); m.value.Is(heap.KindFunction) {
		return true, ""
	}
	return false, diag.Suggest(name, slices.Sorted(maps.Keys(c.construct.members)))
}
