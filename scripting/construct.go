package scripting

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A role is what a script is for, which decides the hooks it can have.
type role uint8

const (
	entityRole role = iota
	systemRole
	mainRole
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

func (rt *runtime) hooks(r role) []string {
	if r == mainRole {
		return rt.mainHooks
	}
	return rt.entityHooks
}

// A construct is the methods and constants that a script gives to self.
type construct struct {
	members map[string]member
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
}

// extend returns a copy of a construct, which may be nil, for a script to add to.
func (c *construct) extend() *construct {
	child := &construct{members: map[string]member{}}
	if c != nil {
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

// maxIndexChain bounds the __index tables that a script's table inherits through.
const maxIndexChain = 32

// adopt adds the members of a script's table, and of any that it inherits from
// in Lua's own way.
func (rt *runtime) adopt(c *construct, table *heap.Table) {
	c.table = table
	seen := map[string]bool{"__index": true}
	for depth := 0; table != nil && depth < maxIndexChain; depth++ {
		for key, v := range table.All() {
			if name := key.Text(); key.Is(heap.KindString) && !seen[name] {
				seen[name], c.own = true, append(c.own, name)
				c.members[name] = member{v, c.mod.Mod}
				rt.methodNames[name] = rt.methodNames[name] || c.role != mainRole
			}
		}
		if table.Meta == nil {
			break
		}
		table = lua51.Plain(table.Meta.Get(heap.String("__index")))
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
	nothing, _ := rt.vm.Load("super", nil, rt.newTable())
	rt.vm.Freeze(nothing)
	for _, name := range rt.entityHooks {
		rt.vm.Define(table, name, nothing)
	}
	if parent != nil {
		for _, name := range slices.Sorted(maps.Keys(parent.members)) {
			rt.vm.Define(table, name, parent.members[name].value)
		}
	}
	rt.vm.FreezeTable(table, "super is the parent's methods; define the method in this script instead")
	return table
}
