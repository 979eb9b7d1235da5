package scripting

import (
	"fmt"
	"math"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// maxTestTicks ends a test that steps for ever. It is over two hours of play at 128 Hz.
const maxTestTicks = 1_000_000

// A driver is the argument of one test.
type driver struct {
	rt      *runtime
	began   time.Time
	timeout time.Duration
	// seats are those of the next tick.
	seats framework.Seats
	// failure is the error of a tick, which has been diagnosed as in any run.
	failure *diag.Diagnostic
}

type driverFunction struct {
	name string
	run  func(lua51.Args) []lua51.Value
}

func (d *driver) table(m *mod, options TestOptions) *heap.Table {
	rt, t := d.rt, d.rt.newTable()
	add := func(name string, fn func(lua51.Args) []lua51.Value) {
		rt.vm.Define(t, name, lua51.NewBuiltin("t."+name, func(a lua51.Args) []lua51.Value {
			if a.Get(1).Identical(t.Value()) {
				rt.vm.Raise("t."+name+" is not a method", "call it with a dot: t."+name+"(…)")
			}
			if !d.rt.running.test {
				rt.vm.Raise("t."+name+" cannot be called from a hook", "call it from the test")
			}
			return fn(a)
		}))
	}
	add("step", d.step)
	if isOrdinary(m.Mod) {
		for _, f := range d.playerFunctions(m) {
			add(f.name, f.run)
		}
	}
	for _, f := range options.Driver {
		run, ticks := m.adapt(f), options.Ticks[f.Name]
		add(f.Name, func(a lua51.Args) []lua51.Value {
			results := run(a)
			if ticks > 0 {
				d.advance(float64(ticks))
			}
			return results
		})
	}
	return t
}

func (d *driver) step(a lua51.Args) []lua51.Value {
	rt, ticks := d.rt, 1.0
	if !a.Get(1).IsNil() {
		ticks = numberArgument(a, "t.step", 1, 1)
	}
	if ticks < 0 || ticks != math.Floor(ticks) {
		rt.vm.Raise("t.step needs a whole number of ticks from 0, not "+lua51.FormatNumber(ticks), "round it with math.ceil")
	}
	d.advance(ticks)
	return nil
}

func (d *driver) advance(ticks float64) {
	rt := d.rt
	const endless = "look for a loop that steps until something happens that never does"
	if float64(rt.app.Tick())+ticks > maxTestTicks {
		rt.vm.Abort(fmt.Sprintf("a test may step at most %d ticks", maxTestTicks), endless)
	}
	for ; ticks > 0; ticks-- {
		if d.timeout > 0 && time.Since(d.began) > d.timeout {
			rt.vm.Abort(fmt.Sprintf("the test is still stepping after %v", d.timeout), endless+", or raise --timeout")
		}
		// A failed tick is discarded with all that the test did since the one before,
		// so pcall must not let the test go on.
		if err := d.tick(); err != nil {
			d.failure = diag.From(err)
			rt.vm.Abort("a tick failed", "")
		}
	}
}

// tick steps the App as if no script were running.
//
// Between ticks the next frame is open already, so what the test has done belongs to the
// coming tick. Its commit finishes the test's destroys, but the spawns would sit it out
// unless they were admitted.
func (d *driver) tick() (err error) {
	rt := d.rt
	running, depth := rt.running, rt.depth
	rt.running, rt.depth = &activity{}, 0
	rt.vm.Aside(func() {
		err = rt.runDeferred(hookBudget)
		if err == nil {
			rt.store.Admit()
			err = rt.app.Step()
		}
	})
	rt.depth = depth
	rt.enter(running)
	rt.clock.set(rt.app)
	return err
}

// explain puts a tick's failure in place of the test's, and notes where the test was.
func (d *driver) explain(err error) error {
	if d.failure == nil {
		return err
	}
	test := diag.From(err)
	if d.failure.File == "" {
		d.failure.Pos = test.Pos
	}
	d.failure.Notes = append(append(d.failure.Notes, "in t.step at "+test.String()), test.Notes...)
	return d.failure
}
