package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Call calls fn in protected mode and returns its first result. The error is an
// *Error. Call may be used from inside a host function. It draws on the current
// budget, and allocates nothing unless fn does or fails.
func (vm *VM) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if vm.options.Sample != nil && vm.depth == 0 {
		vm.sampler.resume()
		defer vm.sampleReturn(fn)
	}
	thread, err := vm.nextThread(fn)
	if err != nil {
		return lua.LNil, err
	}
	for _, arg := range args {
		thread.Push(arg)
	}
	if err := vm.protect(thread, 1, true); err != nil {
		return lua.LNil, err
	}
	result := thread.Get(1)
	thread.Pop(1)
	return result, nil
}

// nextThread returns the thread for a protected call, with fn on its stack.
func (vm *VM) nextThread(fn lua.LValue) (*lua.LState, *Error) {
	if vm.depth == limit.ProtectedCalls {
		return nil, vm.newError(stackOverflow, stackOverflowHint)
	}
	if !vm.callable(fn) {
		return nil, vm.newError("attempt to call a "+typeName(fn)+" value", "")
	}
	thread := vm.threads[vm.depth]
	if thread == nil {
		vm.root.Options.CallStackSize = limit.ShallowFrames
		if vm.depth < limit.DeepStacks {
			vm.root.Options.CallStackSize = limit.DeepFrames
		}
		thread, _ = vm.root.NewThread()
		thread.SetContext(&vm.budget)
		thread.Panic = func(ls *lua.LState) { panic(vm.explain(ls.Get(-1))) }
		vm.threads[vm.depth] = thread
	}
	thread.Push(fn)
	return thread, nil
}

// protect calls what is on the stack of the next thread, and leaves the results
// there. Only an error that the host will see is worth a trace.
func (vm *VM) protect(thread *lua.LState, want int, traced bool) (err *Error) {
	depth := vm.depth
	defer func() {
		if r := recover(); r != nil {
			err = vm.recovered(r)
			if traced && err.Trace == nil {
				err.Trace = vm.trace()
			}
			vm.threads[depth] = nil
		}
		vm.depth = depth
	}()
	vm.depth++
	thread.Call(thread.GetTop()-1, want)
	if vm.budget.aborted != nil { // a host function ignored it
		panic(vm.budget.aborted)
	}
	return nil
}

// tryCall protects a call of fn on ls's arguments from first on. If it succeeds,
// true and its results are added to ls's stack, and counted.
func (vm *VM) tryCall(ls *lua.LState, fn lua.LValue, first int) (int, *Error) {
	thread, err := vm.nextThread(fn)
	if err == nil {
		ls.XMoveTo(thread, max(ls.GetTop()-first+1, 0))
		err = vm.protect(thread, lua.MultRet, false)
	}
	if err != nil {
		if vm.budget.aborted != nil {
			panic(err)
		}
		vm.Charge(ls, limit.ErrorCost+len(err.Message)/limit.BytesPerInstruction)
		return 0, err
	}
	count := thread.GetTop()
	vm.threads[vm.depth] = nil // in case ls overflows, and leaves the results behind
	ls.Push(lua.LTrue)
	thread.XMoveTo(ls, count)
	vm.threads[vm.depth] = thread
	return count + 1, nil
}

func (vm *VM) callable(v lua.LValue) bool {
	if _, ok := v.(*lua.LFunction); ok {
		return true
	}
	_, ok := vm.metamethod(v, "__call").(*lua.LFunction)
	return ok
}

// invoke calls fn unprotected, and returns its first result.
func (vm *VM) invoke(ls *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	if !vm.callable(fn) {
		Raise(ls, "attempt to call a "+typeName(fn)+" value", "")
	}
	ls.Push(fn)
	ls.Call(results(ls, args...), 1)
	result := ls.Get(-1)
	ls.Pop(1)
	return result
}
