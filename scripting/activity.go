package scripting

import (
	"errors"
	"fmt"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// The instructions that one call from the engine may use, with all that it causes.
const (
	hookBudget  = 20_000_000
	startBudget = 30_000_000
)

// An activity is a call from the engine into a script.
type activity struct {
	mod *schema.Mod
	// owner and name say what is running, as in Apple:update.
	owner, name string
	// entity has no class if the call is not for one.
	entity entity
	// system lends its methods to entities while its hooks run.
	system *construct
	// context, if set, tells the compiler what self is.
	context *ir.Context
	budget  int // 0 to go on with the last
	// interpreted code, and all that it calls, is not compiled.
	interpreted bool
	// cosmetic code must not change the simulation.
	cosmetic bool
	// readOnly code is cosmetic, and must not change the cosmetic side either.
	readOnly bool
	// client code is cosmetic, is a client script's, and may see the peer.
	client bool
	// test code may see cosmetic entities, and load files late.
	test bool
}

// call runs a function. At the top level its error is a *diag.Diagnostic. Inside
// another call it is the *lua51.Error, which goes on up through that one.
func (rt *runtime) call(a *activity, fn lua51.Value, args ...lua51.Value) error {
	if !fn.Truth() { // A script has removed its hook.
		return nil
	}
	return rt.within(a, fn, func() { rt.invoke(fn, args) })
}

// run is call for a hook that is not part of a sweep: what it defers follows it at once,
// on the same budget.
func (rt *runtime) run(a *activity, fn lua51.Value, args ...lua51.Value) error {
	if err := rt.call(a, fn, args...); err != nil || rt.depth > 0 {
		return err
	}
	return rt.runDeferred(0)
}

// within is call for a body that invokes fn itself, any number of times. It may change
// the entity of the running activity in between.
func (rt *runtime) within(a *activity, fn lua51.Value, body func()) error {
	if rt.depth == 0 {
		if tick := rt.store.Tick(); tick != rt.watched {
			rt.watched = tick
			rt.vm.BeginSpan()
		}
		rt.clock.set(rt.app)
	}
	if len(rt.activities) == rt.nesting {
		rt.activities = append(rt.activities, new(activity))
	}
	outer, running := rt.running, rt.activities[rt.nesting]
	*running = *a
	outerZone := rt.zones.enter(running, rt.depth == 0)
	rt.depth++
	rt.nesting++
	rt.enter(running)
	err := rt.vm.Protect(fn, body)
	rt.depth--
	rt.nesting--
	rt.enter(outer)
	outerZone.Resume()
	if err == nil {
		return nil
	}
	failure, _ := errors.AsType[*lua51.Error](err)
	if failure.File == "" && !fn.Is(heap.KindFunction) { // No line of a script has run.
		failure.Message = fmt.Sprintf("%s:%s has been set to %s, which cannot be called", a.owner, a.name, typeName(fn))
		failure.Hint = "to turn a hook off, set it to nil or false"
		if script := rt.scriptOf(a); script != nil {
			failure.File = script.mod.chunkName(script.script.Path)
		}
	}
	rt.annotate(failure, running)
	if rt.depth > 0 {
		return failure
	}
	rt.deferred, rt.deferRoom, rt.generations = nil, spareDefers, generations{}
	rt.vm.BeginSpan()
	return rt.diagnose(failure)
}

// scriptOf returns the last script to define what an activity calls, or nil.
func (rt *runtime) scriptOf(a *activity) *construct {
	if a.entity.class != nil {
		m, _ := a.entity.member(a.name, a.system)
		return m.layer
	}
	for _, c := range rt.clients.scripts {
		if a.client && c.mod.Mod == a.mod {
			return c.construct
		}
	}
	if m := rt.mods[a.mod]; m != nil {
		return m.main
	}
	return nil
}

func (rt *runtime) enter(a *activity) {
	rt.running, rt.world.Writable = a, !a.cosmetic
	rt.app.SetCosmetic(a.cosmetic)
	switch {
	case a.readOnly || a.client:
		rt.vm.Writable = nil
	case a.cosmetic:
		rt.vm.Writable = rt.entityState[1].Journal()
	default:
		rt.vm.Writable = rt.entityState[0].Journal()
	}
	if a.interpreted || rt.interpreted {
		rt.vm.Tier = rt.vm.Interpreter()
	} else {
		rt.vm.Tier = rt.machine
	}
}

// begin gives an outermost call its budget.
func (rt *runtime) begin() {
	if rt.depth == 1 && rt.running.budget > 0 {
		rt.vm.SetBudget(rt.running.budget)
		rt.deferRoom += compile.MaxRequests
	}
}

// invoke makes one call for the running activity.
func (rt *runtime) invoke(fn lua51.Value, args []lua51.Value) {
	rt.begin()
	a, closure := rt.running, lua51.FunctionOf(fn)
	if a.context == nil || a.interpreted || rt.interpreted || closure == nil || closure.Proto == nil {
		rt.vm.Apply(fn, args...)
		return
	}
	if a.entity.exists {
		chunk, _ := a.entity.place.Place()
		chunk.Wake()
	}
	rt.machine.Hook(closure, a.context, a.entity.place, args)
}
