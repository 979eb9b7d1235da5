package scripting

import (
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// childCost prices each entity of a list of children in instructions.
const childCost = 4

// children returns a new list. As with a query, the simulation does not see the cosmetic ones.
func (e entity) children(a lua51.Args) []lua51.Value {
	rt := e.rt
	e.requireExists()
	found := rt.app.Children(e.place, false)
	if rt.running.cosmetic || rt.running.test {
		found = append(found, rt.app.Children(e.place, true)...)
	}
	rt.vm.Charge(queryCost + childCost*len(found))
	values, list := make([]lua51.Value, len(found)), rt.vm.NewTable()
	for i, child := range found {
		values[i] = rt.entity(child).value()
	}
	list.SetList(1, values)
	return a.Give(list.Value())
}

// diedWithParent reports whether a destroyed entity is older than the tick, and has a parent that is destroyed too.
func (rt *runtime) diedWithParent(e storage.Entity) bool {
	parent, ok := rt.app.Parent(e)
	return ok && !parent.Alive() && !e.Newborn()
}
