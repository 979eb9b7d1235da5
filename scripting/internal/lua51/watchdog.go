package lua51

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A watchdog bounds the time and memory that scripts take: under one budget, in one
// span, and for good. It looks only at checkpoints, so short calls pay little for it.
type watchdog struct {
	// factor is how many times slower than the wall clock its own runs.
	factor                time.Duration
	started               bool // it has looked under this budget
	looks                 int
	last                  time.Time
	instructions          int // at the last look
	stalled, span         time.Duration
	call, spanHeap, total heapLimit
	sample                [1]metrics.Sample
}

// A heapLimit bounds the growth of the live heap.
type heapLimit struct {
	baseline, room int64
	collect        int64 // the heap size at which to find out how much of it is live
}

func newHeapLimit(heap, room int64) heapLimit { return heapLimit{heap, room, heap + room} }

func (w *watchdog) heap() int64 {
	w.sample[0].Name = "/memory/classes/heap/objects:bytes"
	metrics.Read(w.sample[:])
	return int64(w.sample[0].Value.Uint64())
}

func (w *watchdog) exceeds(l *heapLimit, heap int64) bool {
	if heap <= l.collect {
		return false
	}
	runtime.GC()
	live := w.heap()
	l.collect, w.last = max(l.collect, live+l.room/8), time.Now()
	return live-l.baseline > l.room
}

const slowMachine = "; on a slow machine, allow more time with --watchdog-factor"

// look returns a reason to stop a script that has run this many instructions.
func (w *watchdog) look(instructions int) (message, hint string) {
	now := time.Now()
	interval := time.Duration(0)
	if !w.last.IsZero() {
		interval = min(now.Sub(w.last), limit.LongestPause) / w.factor
	}
	// Progress pays off time, but cannot be saved up against a later stall.
	earned := time.Duration(instructions-w.instructions) * limit.RunTimePerInstruction
	w.last, w.instructions, w.stalled, w.span = now, instructions, max(w.stalled+interval-earned, 0), w.span+interval
	if !w.started {
		w.started, w.stalled, w.call.room = true, 0, 0
	}
	w.looks++
	if w.looks%limit.HeapInterval != 0 && interval*w.factor < 100*time.Microsecond {
		return "", ""
	}
	heap := w.heap()
	if w.call.room == 0 {
		w.call = newHeapLimit(heap, limit.HeapGrowth)
	}
	if w.spanHeap.room == 0 {
		w.spanHeap = newHeapLimit(heap, limit.SpanGrowth)
	}
	if w.total.room == 0 {
		w.total = newHeapLimit(heap, limit.TotalHeap)
	}
	switch {
	case w.stalled > limit.RunTime:
		return "the script has run for too long", "look for a loop over very large strings or tables" + slowMachine
	case w.span > limit.SpanTime:
		return fmt.Sprintf("scripts have run for more than %v in one tick", limit.SpanTime*w.factor), "look for a slow hook that runs for many entities" + slowMachine
	case w.exceeds(&w.call, heap):
		return fmt.Sprintf("the script has taken more than %d MB of memory", limit.HeapGrowth>>20), "look for a table that grows without end"
	case w.exceeds(&w.spanHeap, heap):
		return fmt.Sprintf("scripts have taken more than %d MB of memory in one tick", limit.SpanGrowth>>20), "look for a hook that keeps something large for each entity"
	case w.exceeds(&w.total, heap):
		return fmt.Sprintf("the game has grown by more than %d MB of memory", limit.TotalHeap>>20), "look for state or names that grow in every tick"
	}
	return "", ""
}
