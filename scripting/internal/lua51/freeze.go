package lua51

import (
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework/state/heap"
)

const frozenByLoad = "what a script creates while it loads is read-only afterwards; keep changing values in tnx.state or self.state"

// Freeze makes it an error for a script to write to any table, global or captured
// local that is reachable from the roots. What is created later stays writable,
// and so do objects and state.
func (vm *VM) Freeze(roots ...Value) {
	seen := map[*heap.Table]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if t := Plain(v); t != nil && !seen[t] {
			seen[t] = true
			vm.FreezeTable(t, frozenByLoad)
			if t.Meta != nil {
				pending = append(pending, t.Meta.Value())
			}
			for key, value := range t.All() {
				pending = append(pending, key, value)
			}
		}
		if fn := FunctionOf(v); fn != nil && !fn.frozen {
			fn.frozen, fn.Code = true, nil
			if fn.Proto != nil {
				pending = append(pending, fn.Proto.Globals.Value())
			}
			for _, cell := range fn.Cells {
				cell.Frozen, pending = true, append(pending, cell.Value)
			}
		}
	}
}

// FreezeTable makes t alone read-only to scripts, with why as the hint of the
// error. A table that is frozen already keeps its first reason.
func (vm *VM) FreezeTable(t *heap.Table, why string) {
	if vm.guards[why] == nil {
		vm.guards[why] = heap.Frozen(why)
	}
	t.Freeze(vm.guards[why])
}

func (vm *VM) frozenError(action, why string) *Error {
	return vm.newError("attempt to "+action+", which is frozen", why)
}

// frozenStore describes an assignment at the innermost site to t[key].
func (vm *VM) frozenStore(t *heap.Table, key Value) *Error {
	a, what := vm.innermost(), "a field"
	switch key.Kind() {
	case heap.KindString:
		what = "field '" + key.Text() + "'"
		if a.Site != nil && a.Site.Proto.Globals == t {
			return vm.frozenError("assign to global '"+key.Text()+"'", t.WhyFrozen()+" (or is 'local' missing?)")
		}
	case heap.KindNumber:
		what = "item " + FormatNumber(key.Float())
	case heap.KindBool:
		what = "field " + strconv.FormatBool(key.Truth())
	}
	owner := "a table"
	if name := a.operand(0); name.Kind != "" {
		owner = name.String()
	}
	return vm.frozenError("assign to "+what+" of "+owner, t.WhyFrozen())
}
