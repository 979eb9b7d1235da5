package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Aside suspends the running script while f runs, from inside a host function. Calls
// that f makes are outermost ones: they see none of the script's frames, and set their
// own budgets. The script resumes with its instructions and its time renewed, but its
// memory is still measured from where it began.
func (vm *VM) Aside(f func()) {
	suspended, threads, depth := vm.budget, vm.threads, vm.depth
	if vm.spare == nil {
		vm.spare = make([]*lua.LState, limit.ProtectedCalls)
	}
	vm.threads, vm.spare, vm.depth = vm.spare, nil, 0
	defer func() {
		vm.spare, vm.threads, vm.depth = vm.threads, threads, depth
		// The next checkpoint stays as near as it was, or frequent asides would blind the watchdog.
		suspended.reserve = suspended.total - suspended.left
		suspended.watch.stalled, suspended.watch.instructions, suspended.watch.total = 0, 0, vm.budget.watch.total
		vm.budget = suspended
		vm.BeginSpan()
		vm.sampler.resume()
	}()
	f()
}
