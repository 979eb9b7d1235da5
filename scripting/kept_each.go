package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// keyConditions is where the list of a kept iterator has what its query asks of optional components,
// if anything: a table from a qualified name to whether an entity must have that component.
var keyConditions = heap.String("conditions")

// keepEach turns an iterator of tnx.each into state, by listing the entities that it has yet to reach.
// They may gain and lose components before it does, so their conditions wait until then.
func (rt *runtime) keepEach(fn *lua51.Function) {
	rest := rt.vm.NewTable()
	query := fn.Builtin.Walked.(*storage.Cursor).Unfilter()
	for e := fn.Builtin.Next(); !e.IsNil(); e = fn.Builtin.Next() {
		rest.SetItem(rest.Len()+1, e)
	}
	if conditions := rt.conditionsOf(query); conditions != nil {
		rest.Set(keyConditions, conditions.Value())
	}
	rt.vm.Left -= rest.Len() // The store must finish, so the script stops at its next charge.
	rt.listEach(fn, new(heap.Copy(rest.Value())), &lua51.Cell{Value: lua51.Integer(0)})
}

func (rt *runtime) conditionsOf(query *storage.Query) (conditions *heap.Table) {
	for _, c := range rt.classes {
		for _, condition := range query.Filter(c.stored) {
			for _, component := range c.Optional {
				if c.stored.Presence(storage.ComponentID(component.Index)) != condition.Presence {
					continue
				}
				if conditions == nil {
					conditions = rt.vm.NewTable()
				}
				conditions.Set(heap.String(component.Mod.Name+":"+component.Name), heap.Bool(condition.Present))
			}
		}
	}
	return conditions
}

var eachCaptures = []heap.Capture{{Name: "entities"}, {Name: "index", Assigned: true}}

// listEach makes the iterator of tnx.each go through a list, which can outlast a tick as a cursor cannot.
func (rt *runtime) listEach(fn *lua51.Function, list, index *lua51.Cell) {
	fn.Cells, fn.Builtin.Captures, fn.Builtin.Next, fn.Builtin.Walked = []*lua51.Cell{list, index}, eachCaptures, nil, nil
	fn.Builtin.Run = func(a lua51.Args) []lua51.Value {
		list, index := fn.Cells[0].Value.Table(), fn.Cells[1]
		for list != nil && index.Value.IsNumber() && index.Value.Float() >= 0 && index.Value.Float() < float64(list.Len()) {
			next := int(index.Value.Float()) + 1
			rt.vm.Charge(1)
			rt.vm.SetCell(index, lua51.Integer(next))
			if e, ok := entityOf(rt.luaKey(list.Item(next))); ok && e.exists && e.place.Alive() && e.meets(list.Get(keyConditions).Table()) {
				return a.Give(e.value())
			}
		}
		return a.Give(lua51.Nil)
	}
}

// meets takes the entity to lack a component that an edit has removed from the game.
func (e entity) meets(conditions *heap.Table) bool {
	if conditions == nil {
		return true
	}
	for name, wanted := range e.rt.vm.Entries(conditions.Value()) {
		e.rt.vm.Charge(1)
		component, err := e.Mod.ScriptComponent(name.Text())
		has := err == nil && e.place.Has(storage.ComponentID(component.Index))
		if has != wanted.Truth() {
			return false
		}
	}
	return true
}
