package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// export copies a value into plain Lua tables, whose keys are in sorted order. It returns
// how many keys that took.
func (rt *runtime) export(v heap.Value) (result lua51.Value, keys int) {
	root := v.Table()
	if root == nil {
		return rt.luaValue(v, false), 0
	}
	if list := rt.exportList(root); list != nil {
		return list.Value(), list.Len()
	}
	copies := map[*heap.Table]*heap.Table{root: rt.vm.NewTable()}
	for pending := []*heap.Table{root}; len(pending) > 0; pending = pending[1:] {
		from := pending[0]
		for key, value := from.NextSorted(lua51.Nil); !key.IsNil(); key, value = from.NextSorted(key) {
			if inner := value.Table(); inner != nil {
				if copies[inner] == nil {
					copies[inner], pending = rt.vm.NewTable(), append(pending, inner)
				}
				value = copies[inner].Value()
			}
			copies[from].Set(rt.luaKey(key), rt.luaValue(value, false))
			keys++
		}
	}
	return copies[root].Value(), keys
}

// exportList is export for the usual result of a search. It returns nil for anything but a
// list of entities that exist.
func (rt *runtime) exportList(t *heap.Table) *heap.Table {
	items := t.Items()
	if t.Size() != len(items) || !t.Solid() {
		return nil
	}
	list := rt.vm.Names.Empty().NewTable(len(items))
	for _, item := range items {
		if !item.IsHandle() {
			return nil
		}
		if e := rt.resolve(lua51.HandleOf(item)); e.IsNil() || !list.Push(e) {
			return nil
		}
	}
	return list
}
