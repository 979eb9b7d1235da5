package lua51

import (
	"sync/atomic"
	"time"
)

// samplePeriod is the least time between samples. Walking the stack takes under a hundredth of it.
const samplePeriod = 250 * time.Microsecond

// A sampler counts the time for which scripts run. When its alarm has gone off, the next
// tier to notice gives all that time to the stack that is running.
type sampler struct {
	due       atomic.Bool
	alarm     *time.Timer
	resumed   time.Time
	unsampled time.Duration
}

// SampleDue reports whether a tier should call Sample. It is never true without Options.Sample.
func (vm *VM) SampleDue() bool { return vm.sampler.due.Load() }

// Sample gives the stack to Options.Sample.
func (vm *VM) Sample() { vm.sample(vm.trace()) }

func (vm *VM) sample(stack []Step) {
	s := &vm.sampler
	vm.options.Sample(stack, s.unsampled+time.Since(s.resumed))
	s.unsampled = 0
	vm.resumeSampling()
}

// resumeSampling ignores an alarm that went off while no script was running.
func (vm *VM) resumeSampling() {
	s := &vm.sampler
	switch {
	case vm.options.Sample == nil:
		return
	case s.alarm == nil:
		s.alarm = time.AfterFunc(samplePeriod, func() { s.due.Store(true) })
	case s.due.Swap(false):
		s.alarm.Reset(samplePeriod)
	}
	s.resumed = time.Now()
}

// pauseSampling ends an outermost call. If the alarm went off during its last statement,
// the function itself is charged, and not whatever runs next. So it is if the alarm is long overdue, as on a busy machine.
func (vm *VM) pauseSampling(fn Value) {
	const overdue = 8 * samplePeriod
	s := &vm.sampler
	if spent := time.Since(s.resumed); vm.SampleDue() || spent > overdue {
		vm.sample(EntryStack(fn))
	} else {
		s.unsampled += spent
	}
}

// EntryStack returns the stack of a call of fn at the line that defines it, or nil if it is not a closure.
func EntryStack(fn Value) []Step {
	if f := FunctionOf(fn); f != nil && f.Proto != nil {
		return []Step{{File: f.Proto.Chunk.File, Line: f.Proto.Line(), Function: f.Proto.Name}}
	}
	return nil
}
