package lua51

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Options configures a VM. The zero value works.
type Options struct {
	// Random returns a number in [0, 1) for math.random, which is an error without it.
	Random func(ls *lua.LState) float64
	// Members reports the names that Objects are likely to have. It is asked
	// during Load, and affects only speed and instruction counts.
	Members func(name string) bool
	// Sample, if set, is given the running stack now and then, innermost first, and the time
	// for which scripts have run since the last.
	Sample func(stack []Frame, spent time.Duration)
}

// A VM runs scripts. All its environments share it, and values pass between them.
type VM struct {
	options Options
	budget  budget
	sampler sampler
	numbers numberSlab

	root    *lua.LState   // makes values and threads, and runs nothing
	threads []*lua.LState // by depth of protected call; nil where one has failed
	depth   int
	spare   []*lua.LState // the threads for Aside

	keys       map[string]*Key
	intrinsics [codegen.Intrinsics]lua.LValue
	farIndex   lua.LValue // the __index of every table with far items
	libraries  []library
	stringMeta *lua.LTable // what getmetatable("") shows
}

// New returns a VM with a budget of limit.DefaultBudget.
func New(options Options) *VM {
	vm := &VM{
		options: options,
		keys:    map[string]*Key{},
		threads: make([]*lua.LState, limit.ProtectedCalls),
		root: lua.NewState(lua.Options{
			SkipOpenLibs:        true,
			MinimizeStackMemory: true,
			RegistrySize:        256,
			RegistryGrowStep:    limit.StackValues / 16,
			RegistryMaxSize:     limit.StackValues,
		}),
	}
	vm.budget.vm = vm
	vm.SetBudget(limit.DefaultBudget)
	vm.installIntrinsics()
	vm.installHostValues()
	vm.installLibraries()
	return vm
}

// owner returns the VM of a thread that was passed to a host function.
func owner(ls *lua.LState) *VM { return ls.Context().(*budget).vm }

// Function wraps a host function. The name appears in argument errors and traces.
func (vm *VM) Function(name string, fn lua.LGFunction) *lua.LFunction {
	return vm.root.NewClosure(fn, lua.LString(name))
}

// Builtin returns the name of a Go function, such as "math.sqrt", "assert" or
// one given to Function. It returns "" for a Lua function.
func (vm *VM) Builtin(fn *lua.LFunction) string {
	if !fn.IsG || len(fn.Upvalues) == 0 {
		return ""
	}
	name, _ := fn.Upvalues[0].Value().(lua.LString)
	return string(name)
}

// results returns values from a Go function.
func results(ls *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		ls.Push(v)
	}
	return len(values)
}
