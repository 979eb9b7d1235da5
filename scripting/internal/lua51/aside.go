package lua51

// Aside suspends the running script while f runs, from inside a host function. Calls
// that f makes are outermost ones: they see none of the script's frames, and set their
// own budgets. The script resumes with its instructions and its time renewed, but its
// memory is still measured from where it began.
func (vm *VM) Aside(f func()) {
	suspended, left, floor, aside := vm.budget, vm.Left, vm.floor, vm.aside
	vm.floor, vm.aside = len(vm.calls), vm.protected
	defer func() {
		// The next checkpoint stays as near as it was, or frequent asides would blind the watchdog.
		suspended.reserve = suspended.total - left
		suspended.watch.stalled, suspended.watch.instructions, suspended.watch.total = 0, 0, vm.budget.watch.total
		vm.budget, vm.Left, vm.floor, vm.aside = suspended, left, floor, aside
		vm.BeginSpan()
		vm.resumeSampling()
	}()
	f()
}
