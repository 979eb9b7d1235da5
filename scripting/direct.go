package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// behind returns the table that holds the content of what scripts take for a table, for a Direct function to read.
func (rt *runtime) behind(v lua51.Value) lua51.Value {
	if t := (*states)(rt).view(v).table; t != nil {
		return t.Value()
	}
	return rt.vm.NewTable().Value() // It is the state of an entity that has none yet.
}

// handOver makes the result of a Direct function the script's own, in place.
func (rt *runtime) handOver(v heap.Value) lua51.Value {
	t := v.Table()
	if t == nil || t.Journal() != &rt.scratch {
		return rt.luaKey(v)
	}
	t.Release()
	t.Convert(rt.handOver)
	if t.Hashed() {
		for key, item := range t.All() {
			if given := rt.handOver(item); !given.Identical(item) {
				t.Set(key, given)
			}
		}
	}
	return v
}
