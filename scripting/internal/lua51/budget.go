package lua51

import (
	"fmt"
	"runtime"
	"runtime/metrics"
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
	b.allot(instructions)
}

// Charge accounts for work done in Go, and aborts if it exceeds the budget.
func (vm *VM) Charge(_ *lua.LState, instructions int) { vm.budget.spend(instructions) }

// Abort is like Raise, but no pcall can catch it, and every Call fails with the
// same error until the next SetBudget.
func (vm *VM) Abort(_ *lua.LState, message, hint string) { vm.budget.abort(message, hint) }

func (vm *VM) chargeBytes(n int) { vm.budget.spend(n / limit.BytesPerInstruction) }

// A watchdog bounds the time and memory taken under one budget. It starts at the
// first checkpoint, so short calls never pay for it.
type watchdog struct {
	started  bool
	last     time.Time
	elapsed  time.Duration
	baseline int64
	collect  int64 // the heap size at which to find out how much of it is live
	sample   [1]metrics.Sample
}

func (w *watchdog) heap() int64 {
	w.sample[0].Name = "/memory/classes/heap/objects:bytes"
	metrics.Read(w.sample[:])
	return int64(w.sample[0].Value.Uint64())
}

// look returns a reason to stop a script that has run this many instructions.
func (w *watchdog) look(instructions int) (message, hint string) {
	now, heap := time.Now(), w.heap()
	if !w.started {
		w.started, w.last, w.elapsed = true, now, 0
		w.baseline, w.collect = heap, heap+limit.HeapGrowth
	}
	w.elapsed += min(now.Sub(w.last), limit.LongestPause)
	w.last = now
	if w.elapsed > limit.RunTime+time.Duration(instructions)*limit.RunTimePerInstruction {
		return "the script has run for too long", "look for a loop over very large strings or tables"
	}
	if heap > w.collect {
		runtime.GC()
		live := w.heap()
		if live-w.baseline > limit.HeapGrowth {
			return fmt.Sprintf("the script has taken more than %d MB of memory", limit.HeapGrowth>>20),
				"look for a table that grows without end"
		}
		w.collect = max(w.collect, live+limit.HeapGrowth/4)
	}
	return "", ""
}
