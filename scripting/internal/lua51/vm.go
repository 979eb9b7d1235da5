package lua51

import (
	"cmp"
	"time"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Options configures a VM. The zero value works.
type Options struct {
	// Random returns a number in [0, 1) for math.random, which is an error without it.
	Random func() float64
	// Ordinary says that some files have api 2, and Classic that some of the others have api 1.
	Ordinary, Classic bool
	// TimeFactor multiplies the watchdog's times. Zero means limit.TimeFactor.
	TimeFactor int
	// State is needed only if scripts are given any.
	State State
	// StoppedShort, if set, is told when ipairs ends at a destroyed entity that is not the last of a list in State.
	StoppedShort func()
	// Sample, if set, is given the running stack now and then, innermost first, and the time
	// for which scripts have run since the last.
	Sample func(stack []Step, spent time.Duration)
}

// A VM runs scripts. All its environments share it, and values pass between them.
type VM struct {
	// Left is how many instructions may be charged before Charge has more to do than subtract them.
	Left int
	// Room is what a tier must take from before it starts a function, and give back afterwards.
	Room Room
	// Tier runs the Lua functions that are called from now on. It starts as the Interpreter.
	Tier Tier
	// Cold sends to the Interpreter any function that Go calls and that has no loop.
	Cold  bool
	Names *heap.Names
	// Writable keeps the state that the running code is sure to be allowed to write, if there is any.
	Writable *heap.Journal

	options     Options
	budget      budget
	sampler     sampler
	interpreter *interpreter

	// calls lists what Go has called and is still running. Those below floor are set aside.
	calls []call
	floor int
	// protected counts the protected calls in progress, and aside those of them that are set aside.
	protected, aside int
	// stack holds arguments on their way from Go, and results those on their way from a Builtin.
	stack, results []Value
	result         [1]Value

	events    events
	libraries []library
	iterators struct{ next, item Value }
	// strings holds the methods of strings, and stringMeta is what getmetatable("") shows.
	strings, stringMeta *heap.Table
	guards              map[string]*heap.Guard
	// shared has the tables of FreezeShared.
	shared []*heap.Table
}

// New returns a VM with a budget of limit.DefaultBudget.
func New(options Options) *VM {
	vm := &VM{options: options, Names: heap.NewNames(), guards: map[string]*heap.Guard{}}
	vm.events = newEvents(vm.Names)
	vm.interpreter = newInterpreter(vm)
	vm.Tier = vm.interpreter
	vm.budget.watch.factor = time.Duration(cmp.Or(options.TimeFactor, limit.TimeFactor))
	vm.SetBudget(limit.DefaultBudget)
	vm.installLibraries()
	return vm
}

// Interpreter returns the tier that defines what a script means.
func (vm *VM) Interpreter() Tier { return vm.interpreter }

// NewTable returns an empty plain table.
func (vm *VM) NewTable() *heap.Table { return vm.Names.Empty().NewTable(0) }

// Define sets a field of a table that the host is building.
func (vm *VM) Define(t *heap.Table, name string, v Value) { t.SetField(vm.Names.Intern(name), v) }

// Literal returns a string that code spells out. A short one is interned, since it may be a key.
func (vm *VM) Literal(s string) Value {
	const longestKey = 64
	if len(s) > longestKey {
		return heap.String(s)
	}
	return vm.Names.Intern(s).Value
}

// Iterators returns the functions that pairs and ipairs return.
func (vm *VM) Iterators() (pairs, ipairs Value) { return vm.iterators.next, vm.iterators.item }
