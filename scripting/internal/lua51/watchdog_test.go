package lua51

import (
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func TestWatchdogClock(t *testing.T) {
	for _, c := range []struct {
		name           string
		elapsed, pause time.Duration
		instructions   int
		excused        int
		factor         int
		stops          bool
	}{
		{"stuck", limit.RunTime, time.Second, 0, 0, 1, true},
		{"making progress", limit.RunTime, time.Second, 100_000_000, 0, 1, false},
		{"doing bounded work", limit.RunTime, time.Second, 0, 1_000_000, 1, false},
		{"stuck after a little of it", limit.RunTime, time.Second, 0, 1000, 1, true},
		{"suspended", 0, time.Hour, 0, 0, 1, false},
		{"on a slow machine", limit.RunTime - 100*time.Millisecond, time.Second, 0, 0, 1, true},
		{"allowed for", limit.RunTime - 100*time.Millisecond, time.Second, 0, 0, 10, false},
	} {
		vm := New(Options{TimeFactor: c.factor})
		w := &vm.budget.watch
		w.look(0)
		vm.Excuse(c.excused)
		w.stalled, w.last = c.elapsed, w.last.Add(-c.pause)
		if message, _ := w.look(c.instructions); (message != "") != c.stops {
			t.Errorf("%s: got %q", c.name, message)
		}
	}
}

func TestWatchdogAllowsTheInterpreterMoreTime(t *testing.T) {
	vm := New(Options{})
	loop, err := vm.Load("loop", []byte("for i = 1, 1000 do end"), vm.NewGlobals(heap.Unordered))
	if err != nil {
		t.Fatal(err)
	}
	vm.Tier = vm.Interpreter()
	if _, err := vm.Call(loop); err != nil {
		t.Fatal(err)
	}
	if earned := vm.Spent() - vm.budget.watch.instructions; earned != 1000*limit.InterpreterSlowdown {
		t.Errorf("1000 instructions earned the time of %d", earned)
	}
}

func TestWatchdogSpansCalls(t *testing.T) {
	vm := New(Options{})
	idle, err := vm.Load("idle", nil, vm.NewGlobals(heap.Unordered))
	if err != nil {
		t.Fatal(err)
	}
	calls := func() (err error) {
		for i := 0; i < limit.WatchInterval*limit.HeapInterval && err == nil; i++ {
			vm.SetBudget(100)
			_, err = vm.Call(idle)
		}
		return err
	}
	vm.budget.watch.span = limit.SpanTime + 1
	if calls() == nil {
		t.Error("short calls outlasted the span")
	}
	vm.BeginSpan()
	if calls() != nil {
		t.Error("a new span began used up")
	}
	vm.budget.watch.total = newHeapLimit(0, 1)
	if calls() == nil {
		t.Error("short calls outgrew the total heap")
	}
}
