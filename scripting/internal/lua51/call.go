package lua51

import (
	"slices"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A Tier runs Lua functions, on a stack of frames of its own.
type Tier interface {
	// Run calls a closure. Its results need last only until the VM is next used.
	Run(fn *Function, args []Value) []Value
	// Height counts the frames, and Frame describes one, counting from the outermost.
	Height() int
	Frame(i int) Frame
	// Unwind drops the frames above a height, after an error.
	Unwind(height int)
}

// A call is a Builtin that is running, or else a tier's frames from a height up.
type call struct {
	builtin *Function
	tier    Tier
	from    int
}

// Room is how many more frames a protected call may have, and how many more values
// their "..." may stand for.
type Room struct{ Frames, Values int }

// Take returns the room that is left once a function has been called with so many arguments.
func (vm *VM) Take(room Room, p *Proto, args int) Room {
	room.Frames--
	if p.Node.ParList.HasVargs {
		room.Values -= max(args-len(p.Params), 0)
	}
	if room.Frames < 0 || room.Values < 0 {
		vm.Raise(stackOverflow, stackOverflowHint)
	}
	return room
}

// Call calls fn in protected mode and returns its first result. The error is an
// *Error. Call may be used from inside a host function, and draws on the current budget.
func (vm *VM) Call(fn Value, args ...Value) (result Value, err error) {
	err = vm.Protect(fn, func() { result = vm.invoke(fn, args...) })
	return result, err
}

// Protect runs f, which may raise errors and is to call fn any number of times. The error is an *Error.
func (vm *VM) Protect(fn Value, f func()) error {
	if vm.options.Sample != nil && vm.protected == vm.aside {
		vm.resumeSampling()
		defer vm.pauseSampling(fn)
	}
	if err := vm.protect(f, true); err != nil {
		return err
	}
	return nil
}

// protect leaves out the trace of an error that only a script will see.
func (vm *VM) protect(f func(), traced bool) (err *Error) {
	depth := vm.protected - vm.aside
	if depth == limit.ProtectedCalls {
		return vm.newError(stackOverflow, stackOverflowHint)
	}
	room, calls, stack := vm.Room, len(vm.calls), len(vm.stack)
	defer func() {
		if r := recover(); r != nil {
			err = vm.recovered(r)
			if traced && err.Trace == nil {
				err.Trace = vm.trace()
			}
			vm.unwind(calls)
		}
		vm.Room, vm.stack = room, vm.stack[:stack]
		vm.protected--
	}()
	vm.protected++
	vm.Room = Room{limit.ShallowFrames, limit.StackValues}
	if depth < limit.DeepStacks {
		vm.Room.Frames = limit.DeepFrames
	}
	f()
	if vm.budget.aborted != nil { // a host function ignored it
		panic(vm.budget.aborted)
	}
	return nil
}

func (vm *VM) unwind(calls int) {
	for _, c := range slices.Backward(vm.calls[calls:]) {
		if c.tier != nil {
			c.tier.Unwind(c.from)
		}
	}
	vm.calls = vm.calls[:calls]
}

// try is a call that a script protects. It returns the results, or else the error.
func (vm *VM) try(fn Value, args []Value) (results []Value, err *Error) {
	err = vm.protect(func() { results = vm.Apply(fn, args...) }, false)
	if err != nil {
		if vm.budget.aborted != nil {
			panic(err)
		}
		vm.Charge(limit.ErrorCost + len(err.Message)/limit.BytesPerInstruction)
	}
	return results, err
}

// Callee returns the function that a call of v runs, or raises an error that blames the
// innermost site's first operand. If v is not that function, it is an extra first argument.
func (vm *VM) Callee(v Value) (fn *Function, extra bool) {
	fn, extra = vm.callee(v)
	if fn == nil {
		e := vm.misuse("call", v, 0)
		if site := vm.innermost().Site; site.Iterates {
			e.Hint = "a for loop needs an iterator, such as pairs(t) or ipairs(t)"
		}
		panic(e)
	}
	return fn, extra
}

func (vm *VM) callee(v Value) (fn *Function, extra bool) {
	fn = FunctionOf(v)
	if fn != nil {
		return fn, false
	}
	return FunctionOf(vm.metamethod(v, vm.events.call)), true
}

// Apply calls a value from Go, unprotected. Its results last until the VM is next used.
func (vm *VM) Apply(v Value, args ...Value) []Value {
	fn, extra := vm.callee(v)
	if fn == nil {
		vm.Raise("attempt to call a "+TypeName(v)+" value", "")
	}
	base, room := len(vm.stack), vm.Room
	if extra {
		vm.stack = append(vm.stack, v)
	}
	vm.stack = append(vm.stack, args...)
	if fn.Builtin != nil { // Builtins can call each other without end.
		vm.Room.Frames--
		if vm.Room.Frames < 0 {
			vm.Raise(stackOverflow, stackOverflowHint)
		}
	}
	results := vm.Run(fn, vm.stack[base:])
	vm.stack, vm.Room = vm.stack[:base], room
	return results
}

// invoke is Apply for the first result.
func (vm *VM) invoke(fn Value, args ...Value) Value { return First(vm.Apply(fn, args...)) }

// Run calls a function for a tier. The arguments must stay as they are until it returns.
func (vm *VM) Run(fn *Function, args []Value) []Value {
	switch {
	case fn.Builtin != nil:
	case vm.Cold && !fn.Proto.Loops:
		return vm.RunOn(vm.interpreter, fn, args)
	default:
		return vm.RunOn(vm.Tier, fn, args)
	}
	vm.calls = append(vm.calls, call{builtin: fn})
	results := fn.Builtin.Run(Args{vm, args})
	vm.Leave()
	return results
}

// RunOn is Run for a closure, on a given tier.
func (vm *VM) RunOn(tier Tier, fn *Function, args []Value) []Value {
	vm.Enter(tier)
	results := tier.Run(fn, args)
	vm.Leave()
	return results
}

// Enter notes that Go is about to start a function on a tier, other than through Run.
func (vm *VM) Enter(tier Tier) { vm.calls = append(vm.calls, call{tier: tier, from: tier.Height()}) }

// Leave undoes Enter.
func (vm *VM) Leave() { vm.calls = vm.calls[:len(vm.calls)-1] }
