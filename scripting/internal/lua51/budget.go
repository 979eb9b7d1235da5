package lua51

import (
	"fmt"
	"time"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A budget is the instructions beyond VM.Left, which runs out at each checkpoint.
type budget struct {
	reserve, total int
	aborted        *Error
	watch          watchdog
}

// Charge accounts for work, and aborts if it exceeds the budget.
func (vm *VM) Charge(instructions int) {
	vm.Left -= instructions
	if vm.Left < 0 {
		vm.checkpoint()
	}
}

func (vm *VM) checkpoint() {
	b := &vm.budget
	if b.aborted != nil {
		vm.Abort("", "")
	}
	remaining := b.reserve + vm.Left
	if remaining < 0 {
		vm.Abort(fmt.Sprintf("the script used up its budget of %d instructions", b.total),
			"look for a loop that never ends, or spread the work over several ticks")
	}
	vm.Left = min(remaining, limit.WatchInterval)
	b.reserve = remaining - vm.Left
	if message, hint := b.watch.look(b.total - remaining); message != "" {
		vm.Abort(message, hint)
	}
}

// Abort is like Raise, but no pcall can catch it, and every Call fails with the
// same error until the next SetBudget.
func (vm *VM) Abort(message, hint string) {
	b := &vm.budget
	if b.aborted == nil {
		b.aborted = vm.newError(message, hint)
		b.aborted.Trace = vm.trace()
	}
	vm.Left = 0
	panic(b.aborted)
}

// SetBudget allows this many more instructions, and clears an abort.
func (vm *VM) SetBudget(instructions int) {
	b := &vm.budget
	b.total, b.aborted, b.watch.started = instructions, nil, false
	// The interval carries over, so that the watchdog also looks in on many short calls.
	vm.Left = max(min(vm.Left, instructions), 0)
	b.reserve = instructions - vm.Left
}

// Spent returns the instructions charged since SetBudget.
func (vm *VM) Spent() int { return vm.budget.total - vm.budget.reserve - vm.Left }

// BeginSpan starts the watchdog's count of the time and memory that many calls take together.
func (vm *VM) BeginSpan() {
	w := &vm.budget.watch
	w.span, w.last, w.spanHeap.room = 0, time.Time{}, 0
}

// Excuse accounts for finished work that costs no budget because something else bounds it,
// so that the watchdog does not take its time for a stall.
func (vm *VM) Excuse(instructions int) { vm.budget.watch.instructions -= instructions }

func (vm *VM) chargeBytes(n int) { vm.Charge(n / limit.BytesPerInstruction) }

// Hasten brings the next checkpoint nearer for work that the budget does not price.
func (vm *VM) Hasten(instructions int) {
	vm.budget.reserve += instructions
	vm.Charge(instructions)
}
