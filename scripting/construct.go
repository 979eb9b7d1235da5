package scripting

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A role is what a script is for, which decides the hooks it can have.
type role uint8

const (
	entityRole role = iota
	systemRole
	mainRole
	clientRole
)

const (
	onSpawn   = "on_spawn"
	onDestroy = "on_destroy"
	onStart   = "on_start"
	onScene   = "on_scene"
)

var (
	tickPhases = []framework.Phase{framework.PrePhysics, framework.PostPhysics, framework.Update}
	tickHooks  = []string{"pre_physics", "post_physics", "update"}

	entityHooks = append([]string{onSpawn, onDestroy}, tickHooks...)
	mainHooks   = append([]string{onStart, onScene}, tickHooks...)
)

// purpose says what a script is run for, on top of a parent.
func (r role) purpose(parent *construct) string {
	switch {
	case r == mainRole:
		return "main"
	case r == clientRole:
		return clientOwner
	case r == systemRole:
		return "a system"
	case parent.mod == nil:
		return "an entity"
	}
	return "after " + parent.mod.chunkName(parent.script.Path)
}

func (r role) ofEntities() bool { return r == entityRole || r == systemRole }

// hooks returns those that a script can have.
func (rt *runtime) hooks(c *construct) []string {
	switch {
	case c.role == clientRole:
		return clientHooks
	case c.role == mainRole && isOrdinary(c.mod.Mod):
		return slices.Concat(rt.mainHooks, playerHooks)
	case c.role == mainRole:
		return rt.mainHooks
	}
	return rt.entityHooks
}

// A construct is the methods and constants that a script gives to self.
type construct struct {
	// members is as loading left them. live is set if it or a parent has a script with api 2, which can change them.
	members map[string]member
	live    bool
	parent  *construct
	// name is "mod:system" for the script of a system.
	name string
	// The rest describes the last script to add to it.
	mod    *mod
	script schema.Script
	role   role
	table  *heap.Table
	own    []string // the names that it defines, in its order
}

type member struct {
	value lua51.Value
	mod   *schema.Mod // that defined it
	// layer is the construct whose script did.
	layer *construct
}

// extend returns a copy of a construct, which may be nil, for a script to add to.
func (c *construct) extend() *construct {
	child := &construct{members: map[string]member{}, parent: c}
	if c != nil {
		child.live = c.live
		maps.Copy(child.members, c.members)
	}
	return child
}

// method returns a member that is a function.
func (c *construct) method(name string) (member, bool) {
	if c == nil {
		return member{}, false
	}
	m := c.members[name]
	return m, m.value.Is(heap.KindFunction)
}

// anything is the heap.Oracle for a value that is used at once.
func anything(lua51.Value, heap.Aspect) bool { return true }

// current returns a member as it is now. Its value is nil if there is none.
func (c *construct) current(name string) member {
	m, _, _ := c.find(name, anything)
	return m
}

// find is current, and is settled if the oracle lets the answer be a constant. If all that may change is the
// value that one table has, it returns that table.
func (c *construct) find(name string, constant heap.Oracle) (m member, owner *heap.Table, settled bool) {
	key := heap.String(name)
	for ; c.live && name != "__index"; c = c.parent {
		if c.table == nil || !isOrdinary(c.mod.Mod) {
			if c.members[name].layer == c {
				break
			}
			continue
		}
		for depth, t := 0, c.table; t != nil && depth < maxIndexChain; depth++ {
			if !constant(t.Value(), heap.Key(key)) {
				return member{}, t, false
			}
			if v := t.Get(key); !v.IsNil() {
				return member{v, c.mod.Mod, c}, t, true
			}
			parent, known := lower.Handler(t.Value(), "__index", constant)
			if !known {
				return member{}, nil, false
			}
			t = parent.Table()
		}
		if c.parent == nil {
			return member{}, nil, true
		}
	}
	return c.members[name], nil, true
}

// maxIndexChain bounds the __index tables that a script's table inherits through.
const maxIndexChain = 32

// adopt adds the members of a script's table, and of any that it inherits from
// in Lua's own way.
func (rt *runtime) adopt(c *construct, table *heap.Table) {
	c.table, c.live = table, c.live || isOrdinary(c.mod.Mod)
	seen := map[string]bool{"__index": true}
	for depth := 0; table != nil && depth < maxIndexChain; depth++ {
		for key, v := range table.All() {
			if name := key.Text(); key.Is(heap.KindString) && !seen[name] {
				seen[name], c.own = true, append(c.own, name)
				c.members[name] = member{v, c.mod.Mod, c}
				rt.methodNames[name] = rt.methodNames[name] || c.role.ofEntities()
			}
		}
		if table.Meta == nil {
			break
		}
		table = table.Meta.Get(heap.String("__index")).Table()
		if table != nil && !lua51.CanBeMeta(table) {
			break
		}
	}
}

// super returns a parent's members as a table, in which a hook that the parent
// lacks does nothing.
func (rt *runtime) super(parent *construct, r role) *heap.Table {
	if r == systemRole {
		parent = rt.builtins
	}
	table := rt.newTable()
	// In Lua, so that the compiler can inline it like any other function.
	if rt.nothing.IsNil() || !rt.vm.Persistent() {
		rt.nothing, _ = rt.vm.Load("super", nil, rt.newTable())
		rt.vm.Freeze(rt.nothing)
		rt.addUnit(nil, rt.nothing, "again").result = rt.nothing
	}
	for _, name := range rt.entityHooks {
		rt.vm.Define(table, name, rt.nothing)
	}
	if parent != nil {
		for _, name := range slices.Sorted(maps.Keys(parent.members)) {
			rt.vm.Define(table, name, parent.members[name].value)
		}
	}
	rt.vm.FreezeTable(table, "super is the parent's methods; define the method in this script instead")
	return table
}
