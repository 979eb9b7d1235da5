package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A renaming has the new handles of the entities that a rollback has changed. The simulation has been
// rewound, and knows only those. The client scripts and the cosmetic side have not, and must be rewritten.
type renaming map[storage.Handle]storage.Handle

// renameInClients rewrites all that client scripts hold.
func (rt *runtime) renameInClients(renamed map[storage.Handle]storage.Handle) {
	walker := renaming(renamed).walker(nil)
	for _, u := range rt.clients.units {
		walker.Walk(u.Globals.Value())
		walker.Walk(rt.unitOf[u].result)
		for _, variable := range rt.unitOf[u].variables() {
			walker.Walk(variable.value)
		}
	}
}

// renameInCosmetics rewrites the state and the timers of cosmetic entities, but for those that the rollback has spawned.
func (rt *runtime) renameInCosmetics(renamed map[storage.Handle]storage.Handle) {
	walker := renaming(renamed).walker(rt.entityState[1].Journal())
	for owner, state := range rt.entityState[1].All() {
		if !rt.app.SpawnedInRedo(lua51.HandleOf(owner)) {
			walker.Walk(state)
		}
	}
	if timers := rt.timers[1].root.Get(keyTimers).Table(); timers != nil {
		for _, timer := range timers.All() {
			if t := timer.Table(); t != nil && !rt.app.SpawnedInRedo(t.Get(keyOwner).Entity()) {
				walker.Walk(timer.Heap())
			}
		}
	}
}

// walker returns one that rewrites the objects that a journal keeps, or with nil those that none does.
func (r renaming) walker(side *heap.Journal) *heap.Walker {
	return &heap.Walker{Enter: func(object lua51.Value) bool {
		if _, keeper := object.Identity(); keeper != side {
			return false
		}
		switch {
		case object.Table() != nil:
			r.table(object.Table())
		case object.Cell() != nil:
			if now, changed := r.value(object.Cell().Value); changed {
				object.Cell().Set(now)
			}
		default:
			r.function(lua51.FunctionOf(object))
		}
		return true
	}}
}

// value renames an entity, one of its components, or the stand-in for its state.
func (r renaming) value(v lua51.Value) (_ lua51.Value, changed bool) {
	if !v.Is(heap.KindEntity) && !v.Is(heap.KindObject) {
		return v, false
	}
	now, changed := r[lua51.HandleOf(v)]
	if !changed {
		return v, false
	}
	return heap.Ref(v.Kind(), v.Pointer(), uint64(now)), true
}

// table removes the old keys before it sets any, since two entities may have swapped their handles.
func (r renaming) table(t *heap.Table) {
	var stale []lua51.Value
	var entries [][2]lua51.Value
	for key, v := range t.All() {
		newKey, moved := r.value(key)
		v, changed := r.value(v)
		if moved {
			stale = append(stale, key)
		}
		if moved || changed {
			entries = append(entries, [2]lua51.Value{newKey, v})
		}
	}
	for _, key := range stale {
		t.Set(key, lua51.Nil)
	}
	for _, entry := range entries {
		t.Set(entry[0], entry[1])
	}
}

// function renames the variables that are never assigned, of which a closure has its own copies.
func (r renaming) function(fn *lua51.Function) {
	for i, cell := range fn.Cells {
		if now, changed := r.value(cell.Value); changed && cell.IsCopy() {
			fn.Cells[i] = new(heap.Copy(now))
			fn.Forget()
		}
	}
}
