package scripting

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A class is what the proxies of one entity type share: tables that turn the
// name of a member into a row or a method without hashing it.
type class struct {
	*schema.Entity
	rt        *runtime
	stored    *storage.Type
	construct *construct
	slots     keyed[slot]
	layouts   []layout // parallel to Entity.Components
	rotation  []*storage.Row
	// handlers holds, for each hook that is not a tick hook, the type's own hook and then its systems'.
	handlers map[string][]handler
}

// A slot is one member of an entity: a value, or else the component at index-1.
type slot struct {
	value     lua.LValue
	component int
}

// A layout is one component as one type stores it.
type layout struct {
	*schema.Component
	fields keyed[*field]
}

type handler struct {
	member
	owner  string
	system *construct
}

// keyed maps keys to values through a slice that spans the IDs it holds.
type keyed[T any] struct {
	first, count int
	values       []T
	// outliers holds the keys that would leave the slice almost empty.
	outliers map[int]T
}

// maxSparseness bounds the length of a keyed's slice, per key that it holds.
const maxSparseness = 64

func (k *keyed[T]) get(key *lua51.Key) T {
	if i := key.ID - k.first; uint(i) < uint(len(k.values)) {
		return k.values[i]
	}
	return k.outliers[key.ID]
}

func (k *keyed[T]) put(key *lua51.Key, v T) {
	if k.values == nil {
		k.first = key.ID
	}
	k.count++
	span := max(k.first+len(k.values), key.ID+1) - min(k.first, key.ID)
	// Once there are outliers the slice stays as it is, or it might grow over them.
	if span > len(k.values) && (k.outliers != nil || span > maxSparseness*k.count) {
		if k.outliers == nil {
			k.outliers = map[int]T{}
		}
		k.outliers[key.ID] = v
		return
	}
	if key.ID < k.first {
		k.values, k.first = append(make([]T, k.first-key.ID), k.values...), key.ID
	}
	if missing := key.ID - k.first + 1 - len(k.values); missing > 0 {
		k.values = append(k.values, make([]T, missing)...)
	}
	k.values[key.ID-k.first] = v
}

func (rt *runtime) newClass(e *schema.Entity, t *storage.Type, methods *construct) *class {
	c := &class{Entity: e, rt: rt, stored: t, construct: methods, rotation: rt.app.Rotation(e), handlers: map[string][]handler{}}
	c.slots.put(rt.vm.Key("type"), slot{value: lua.LString(e.Name)})
	for _, name := range slices.Sorted(maps.Keys(methods.members)) {
		v := methods.members[name].value
		if methods.members[name].mod != nil && hasComponent(e, name) {
			rt.report(diag.Errorf(rt.definedAt(methods, name), "the script of %s defines %s, which is one of its components", e.Name, name).
				WithHint("give the script's member another name"))
		}
		c.slots.put(rt.vm.Key(name), slot{value: v})
	}
	for i, component := range e.Components {
		l := layout{Component: component}
		for _, f := range component.Fields {
			l.fields.put(rt.vm.Key(f.Name), newField(f, t.Row(framework.FieldID(f))))
		}
		c.layouts = append(c.layouts, l)
		// A bare name that two components share has no slot: its meaning depends on who asks.
		if key := e.Key(component); key != component.Name || !e.Contested(component) {
			c.slots.put(rt.vm.Key(key), slot{component: i + 1})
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
			c.handlers[name] = append(c.handlers[name], handler{m, owner, system})
		}
	}
}

// member returns a method or constant of the class, or else one lent by a system.
func (c *class) member(name string, system *construct) (member, bool) {
	m, ok := c.construct.members[name]
	switch {
	case ok:
	case name == "type":
		return member{value: lua.LString(c.Name)}, true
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
	return handler{m, c.Name, system}
}

// hasMethod also gives a hint for a name that is not one.
func (c *class) hasMethod(name string) (bool, string) {
	if m, _ := c.member(name, c.rt.running.system); m.value != nil && m.value.Type() == lua.LTFunction {
		return true, ""
	}
	return false, diag.Suggest(name, slices.Sorted(maps.Keys(c.construct.members)))
}
