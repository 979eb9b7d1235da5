package lua51

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A builtin is a function of the standard library. It returns how many results
// it has pushed.
type builtin func(args) int

// A library is the master copy of a table of builtins.
type library struct {
	name  string // empty for the globals
	table *lua.LTable
}

func (vm *VM) builtin(name string, fn builtin) *lua.LFunction {
	return vm.Function(name, func(ls *lua.LState) int { return fn(args{ls, vm}) })
}

// addLibrary fills a table in sorted order, since that becomes the order of next.
func (vm *VM) addLibrary(name string, functions map[string]builtin) *lua.LTable {
	t, prefix := vm.root.CreateTable(0, len(functions)), name+"."
	if name == "" {
		prefix = ""
	}
	for _, key := range slices.Sorted(maps.Keys(functions)) {
		t.RawSetString(key, vm.builtin(prefix+key, functions[key]))
	}
	vm.libraries = append(vm.libraries, library{name, t})
	return t
}

func (vm *VM) installLibraries() {
	base := vm.addLibrary("", baseLibrary())
	base.RawSetString("ipairs", vm.builtin("ipairs", traversal(vm.builtin("ipairs iterator", nextItem), lua.LNumber(0))))
	base.RawSetString("pairs", vm.builtin("pairs", traversal(base.RawGetString("next"), lua.LNil)))
	base.RawSetString("_VERSION", lua.LString("Lua 5.1"))

	maths := vm.addLibrary("math", mathLibrary())
	maths.RawSetString("huge", lua.LNumber(math.Inf(1)))
	maths.RawSetString("pi", lua.LNumber(math.Pi))

	vm.installStrings(vm.addLibrary("string", stringLibrary()))
	vm.addLibrary("table", tableLibrary())
}

// NewEnv returns fresh globals, with their own copies of the library tables. The
// host adds print and require.
func (vm *VM) NewEnv() *lua.LTable {
	env := vm.root.CreateTable(0, 0)
	env.RawSetString("_G", env)
	for _, lib := range vm.libraries {
		if lib.name == "" {
			copyNames(env, lib.table)
		} else {
			env.RawSetString(lib.name, copyNames(vm.root.CreateTable(0, 0), lib.table))
		}
	}
	return env
}

func copyNames(to, from *lua.LTable) *lua.LTable {
	for key, v := range Entries(from) {
		to.RawSet(key, v)
	}
	return to
}

// installStrings gives strings their methods, and takes over their arithmetic
// from gopher-lua, which reads "010" as eight. Scripts see neither table.
func (vm *VM) installStrings(standard *lua.LTable) {
	methods := copyNames(vm.root.CreateTable(0, 0), standard)
	methods.Metatable = vm.indexing(vm.root.NewFunction(vm.addedStringMethod))
	hidden := vm.indexing(methods)
	for event, operator := range map[string]byte{"__add": '+', "__sub": '-', "__mul": '*', "__div": '/'} {
		hidden.RawSetString(event, vm.root.NewFunction(vm.arithmetic(operator, event)))
	}
	vm.root.SetMetatable(lua.LString(""), hidden)

	const why = "all mods share it; add string methods to the string table while loading"
	vm.stringMeta = vm.indexing(standard)
	vm.FreezeTable(vm.stringMeta, why)
	vm.FreezeTable(standard, why)
}

// indexing returns a metatable with only an __index.
func (vm *VM) indexing(handler lua.LValue) *lua.LTable {
	meta := vm.root.CreateTable(0, 1)
	meta.RawSetString("__index", handler)
	return meta
}

// addedStringMethod lets a script call what it has added to its own string table.
func (vm *VM) addedStringMethod(ls *lua.LState) int {
	if a := vm.innermost(); a.fn != nil {
		if own, ok := a.fn.Env.RawGetString("string").(*lua.LTable); ok {
			return results(ls, RawGet(own, ls.Get(2)))
		}
	}
	return results(ls, lua.LNil)
}
