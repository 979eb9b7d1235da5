package lua51

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// OrAPI2 ends the hint for what only api 1 forbids.
const OrAPI2 = ", or set api = 2 under [mod]"

const frozenByLoad = "what a script creates while it loads is read-only afterwards; keep changing values in tnx.state or self.state" + OrAPI2

// Freeze makes it an error for a script to write to any table, global or captured
// local that is reachable from the roots. What is created later stays writable,
// and so do objects, state, and what api 2 has made.
func (vm *VM) Freeze(roots ...Value) {
	seen := map[*heap.Table]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if t := Plain(v); t != nil && !seen[t] && !t.Ordered() && !slices.Contains(vm.shared, t) {
			seen[t] = true
			vm.FreezeTable(t, frozenByLoad)
			if t.Meta != nil {
				pending = append(pending, t.Meta.Value())
			}
			for key, value := range t.All() {
				pending = append(pending, key, value)
			}
		}
		if fn := FunctionOf(v); fn != nil && fn.Free() && (fn.Proto == nil || !fn.Proto.Ordinary) {
			fn.Freeze(vm.guard(frozenByLoad))
			fn.Code = nil
			if fn.Proto != nil {
				pending = append(pending, fn.Proto.Globals.Value())
			}
			for _, cell := range fn.Cells {
				cell.Freeze(vm.guard(frozenByLoad))
				pending = append(pending, cell.Value)
			}
		}
	}
}

// FreezeShared is Freeze for a table that every mod can reach, and that nothing will change.
// Later calls of Freeze stop at it, or each mod would pay for its size.
func (vm *VM) FreezeShared(t *heap.Table) {
	vm.Freeze(t.Value())
	vm.shared = append(vm.shared, t)
}

// FreezeTable makes t alone read-only to scripts, with why as the hint of the
// error. A table that is frozen already keeps its first reason.
func (vm *VM) FreezeTable(t *heap.Table, why string) { t.Freeze(vm.guard(why)) }

func (vm *VM) guard(why string) *heap.Guard {
	if vm.guards[why] == nil {
		vm.guards[why] = heap.Frozen(why)
	}
	return vm.guards[why]
}

func (vm *VM) frozenError(action, why string) *Error {
	return vm.newError("attempt to "+action+", which is frozen", why)
}

// frozenStore describes an assignment at the innermost site to t[key].
func (vm *VM) frozenStore(t *heap.Table, key Value) *Error {
	why := t.WhyFrozen()
	if site := vm.innermost().Site; site != nil && site.Proto.Globals == t && key.Is(heap.KindString) {
		why += " (or is 'local' missing?)"
	}
	return vm.frozenError("assign to "+vm.describeField(t, key), why)
}

func (vm *VM) describeField(t *heap.Table, key Value) string {
	a, what := vm.innermost(), "a field"
	switch key.Kind() {
	case heap.KindString:
		if a.Site != nil && a.Site.Proto.Globals == t {
			return "global '" + key.Text() + "'"
		}
		what = "field '" + key.Text() + "'"
	case heap.KindNumber:
		what = "item " + FormatNumber(key.Float())
	case heap.KindBool:
		what = "field " + strconv.FormatBool(key.Truth())
	}
	if name := a.operand(0); name.Kind != "" {
		return what + " of " + name.String()
	}
	return what + " of a table"
}

// DescribeWrite says in the script's words what the running code is doing to a key of a table, or
// with no table to a captured variable.
func (vm *VM) DescribeWrite(t *heap.Table, key Value) string {
	a := vm.innermost()
	if fn := vm.calls[len(vm.calls)-1].builtin; fn != nil {
		if t == nil {
			return "advance a " + fn.Builtin.Name
		}
		// A function that another built-in one calls, as pcall does, has no site of its own.
		return "use " + fn.Builtin.Name + " on " + vm.atLevel(1).spell(1, "a table")
	}
	if t == nil || a.Site != nil && a.Site.Proto.Globals == t {
		return "assign to " + cmp.Or(key.Text(), a.spell(0, "a variable"))
	}
	return "write to " + a.spell(0, "a table")
}
