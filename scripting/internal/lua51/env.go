package lua51

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// A builtin is a function of the standard library.
type builtin func(Args) []Value

// A library is the master copy of a table of builtins.
type library struct {
	name  string // empty for the globals
	table *heap.Table
}

// addLibrary fills a table in sorted order, since that becomes the order of next.
func (vm *VM) addLibrary(name string, functions map[string]builtin) *heap.Table {
	t, prefix := vm.NewTable(), name+"."
	if name == "" {
		prefix = ""
	}
	for _, key := range slices.Sorted(maps.Keys(functions)) {
		vm.Define(t, key, NewBuiltin(prefix+key, functions[key]))
	}
	vm.libraries = append(vm.libraries, library{name, t})
	return t
}

func (vm *VM) installLibraries() {
	base := vm.addLibrary("", baseLibrary())
	vm.iterators.next, vm.iterators.item = base.Get(heap.String("next")), NewBuiltin("ipairs iterator", nextItem)
	vm.Define(base, "ipairs", NewBuiltin("ipairs", traversal(vm.iterators.item, Integer(0))))
	vm.Define(base, "pairs", NewBuiltin("pairs", traversal(vm.iterators.next, Nil)))
	vm.Define(base, "_VERSION", heap.String("Lua 5.1"))

	vm.addMathLibrary()

	const why = "all mods share it; add string methods to the string table while loading"
	vm.strings, vm.stringMeta = vm.addLibrary("string", stringLibrary()), vm.NewTable()
	vm.stringMeta.SetField(vm.events.index, vm.strings.Value())
	vm.FreezeTable(vm.stringMeta, why)
	vm.FreezeTable(vm.strings, why)

	vm.addLibrary("table", tableLibrary())
}

// NewGlobals returns fresh globals, with their own copies of the library tables. The
// host adds print and require. The style is that of the tables that their scripts make.
func (vm *VM) NewGlobals(style heap.Style) *heap.Table {
	empty := vm.Names.Shape(style)
	globals := empty.NewTable(0)
	vm.Define(globals, "_G", globals.Value())
	for _, lib := range vm.libraries {
		if lib.name == "" {
			for key, v := range lib.table.All() {
				vm.Define(globals, key.Text(), v)
			}
			continue
		}
		own := empty.NewTable(0)
		vm.Define(globals, lib.name, own.Value())
		for key, v := range lib.table.All() {
			own.Set(key, v)
		}
	}
	return globals
}

// Builtins yields, by a name, each function and table that the VM has made for all scripts.
func (vm *VM) Builtins(yield func(name string, v Value) bool) {
	all := []Value{vm.iterators.item}
	for _, lib := range vm.libraries {
		for _, v := range lib.table.All() {
			all = append(all, v)
		}
	}
	for _, v := range all {
		if fn := FunctionOf(v); fn != nil && !yield(fn.Builtin.Name, v) {
			return
		}
	}
	yield("the metatable of strings", vm.stringMeta.Value())
}
