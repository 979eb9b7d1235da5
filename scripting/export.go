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
		return rt.classic(v), 0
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
			copies[from].Set(rt.luaKey(key), rt.classic(value))
			keys++
		}
	}
	return copies[root].Value(), keys
}

// takeOver is export, in place, for the usual result of a search. It reports false, having done
// nothing, for anything but a scratch table that is a list of entities which exist.
func (rt *runtime) takeOver(t *heap.Table) bool {
	if t == nil || t.Journal() != &rt.scratch || !t.Solid() || t.Size() != len(t.Items()) {
		return false
	}
	items := t.Items()
	for i, item := range items {
		stored, exists := rt.store.Lookup(lua51.HandleOf(item))
		if !exists || !item.IsHandle() {
			for j, e := range items[:i] {
				items[j] = heap.Handle(lua51.HandleOf(e))
			}
			return false
		}
		items[i] = rt.classOf(stored).lua.Entity(lua51.HandleOf(item))
	}
	t.Release()
	return true
}
