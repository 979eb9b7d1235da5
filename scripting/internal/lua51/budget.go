package lua51

import (
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A budget counts instructions. It poses as a context.Context, because
// gopher-lua asks its context whether it is Done before every instruction.
type budget struct {
	left    int // until the next checkpoint
	reserve int // beyond it
	total   int
	aborted *Error
	watch   watchdog
	vm      *VM
}

// Done never returns a channel: it stops the script by panicking.
func (b *budget) Done() <-chan struct{} {
	b.spend(1)
	return nil
}

func (*budget) Err() error                  { return nil }
func (*budget) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*budget) Value(any) any               { return nil }

func (b *budget) spend(instructions int) {
	if b.left -= instructions; b.left < 0 {
		b.checkpoint()
	}
}

func (b *budget) checkpoint() {
	if b.aborted != nil {
		b.left = 0
		panic(b.aborted)
	}
	remaining := b.reserve + b.left
	if remaining < 0 {
		b.abort(fmt.Sprintf("the script used up its budget of %d instructions", b.total),
			"look for a loop that never ends, or spread the work over several ticks")
	}
	b.allot(remaining)
	if b.vm.options.Sample != nil {
		b.vm.sampleCheckpoint()
	}
	if message, hint := b.watch.look(b.total - remaining); message != "" {
		b.abort(message, hint)
	}
}

func (b *budget) allot(remaining int) {
	b.left = min(remaining, limit.WatchInterval)
	b.reserve = remaining - b.left
}

func (b *budget) abort(message, hint string) {
	if b.aborted == nil {
		b.aborted = b.vm.newError(message, hint)
		b.aborted.Trace = b.vm.trace()
	}
	b.left = 0
	panic(b.aborted)
}

// SetBudget allows this many more instructions, and clears an abort.
func (vm *VM) SetBudget(instructions int) {
	b := &vm.budget
	b.total, b.aborted, b.watch.started = instructions, nil, false
	// The interval carries over, so that the watchdog also looks in on many short calls.
	b.left = max(min(b.left-limit.CallCost, instructions), 0)
	b.reserve = instructions - b.left
}

// BeginSpan starts the watchdog's count of the time and memory that many calls take together.
func (vm *VM) BeginSpan() {
	w := &vm.budget.watch
	w.span, w.last, w.spanHeap.room = 0, time.Time{}, 0
}

// Charge accounts for work done in Go, and aborts if it exceeds the budget.
func (vm *VM) Charge(_ *lua.LState, instructions int) { vm.budget.spend(instructions) }

// Excuse accounts for finished work that costs no budget because something else bounds it,
// so that the watchdog does not take its time for a stall.
func (vm *VM) Excuse(instructions int) { vm.budget.watch.instructions -= instructions }

// Abort is like Raise, but no pcall can catch it, and every Call fails with the
// same error until the next SetBudget.
func (vm *VM) Abort(_ *lua.LState, message, hint string) { vm.budget.abort(message, hint) }

func (vm *VM) chargeBytes(n int) { vm.budget.spend(n / limit.BytesPerInstruction) }
