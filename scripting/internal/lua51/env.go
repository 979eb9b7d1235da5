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
// host adds print and require.
func (vm *VM) NewGlobals() *heap.Table {
	globals := vm.NewTable()
	vm.Define(globals, "_G", globals.Value())
	for _, lib := range vm.libraries {
		to := globals
		if lib.name != "" {
			to = vm.NewTable()
			vm.Define(globals, lib.name, to.Value())
		}
		for key, v := range lib.table.All() {
			to.Set(key, v)
		}
	}
	return globals
}
