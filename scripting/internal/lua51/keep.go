package lua51

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Adopt makes a value ready for api 2 to store at a key of a table of state, or in a cell. If the value has
// something that this state may not refer to, it changes nothing and returns that.
func (vm *VM) Adopt(j *heap.Journal, holder, key, v Value) (foreign Value) {
	count := 0
	if !j.Holds(v) {
		count, foreign = j.Adopt(holder, key, v)
	}
	if foreign.IsNil() {
		vm.Charge(limit.ObjectCost*count + len(v.Text())/limit.BytesPerStoredInstruction)
	}
	return foreign
}

// Keep does t[key] = v as api 2 does, for a table of state that the running code may write. It may return as Adopt does.
func (vm *VM) Keep(t *heap.Table, key, v Value) (foreign Value) {
	if !v.IsNil() || key.Is(heap.KindString) {
		foreign = vm.Adopt(t.Journal(), t.Value(), key, key)
	}
	if foreign.IsNil() {
		foreign = vm.Adopt(t.Journal(), t.Value(), key, v)
	}
	if foreign.IsNil() {
		vm.Store(t, key, v)
	}
	return foreign
}

// Store charges for a write to state, and makes it.
func (vm *VM) Store(t *heap.Table, key, v Value) {
	index := int(key.Float())
	if key.Is(heap.KindString) || v.IsNil() || key.Identical(Integer(index)) && uint(index-1) <= uint(t.Prefix()) {
		t.Set(key, v)
		vm.Charge(limit.StoreCost)
		return
	}
	size := t.Size()
	t.Set(key, v)
	vm.Charge(limit.StoreCost + limit.NewKeyCost*(t.Size()-size))
}

// tryKeep is Keep if that is what a store comes to, and reports whether it did it.
func (vm *VM) tryKeep(t *heap.Table, key, v Value) bool {
	return t != nil && vm.Writable != nil && t.Journal() == vm.Writable && vm.Ordinary() && vm.Keep(t, key, v).IsNil()
}
