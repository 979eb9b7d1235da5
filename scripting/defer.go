package scripting

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// deferCost prices a deferred call in instructions, which bounds the queue's memory.
const deferCost = 30

// spareDefers bounds the queue across a whole sweep, beyond what a wide hook could
// put in it. Each hook's call makes room for that much more.
const spareDefers = 500_000

type deferredCall struct {
	handler
	entity entity
	name   string
	args   []lua51.Value
}

func (e entity) deferCall(a lua51.Args) []lua51.Value {
	rt := e.rt
	e.requireControl("defer a call on")
	a = e.bindOrdinary(a, 2)
	var call deferredCall
	if fn := a.Get(2); fn.Is(heap.KindFunction) && rt.vm.Ordinary() {
		call = deferredCall{handler: e.callback(rt.detached(fn), rt.running.system), entity: e, name: callbackName(fn)}
	} else {
		name := nameArgument(a, "defer", 2)
		if ok, hint := e.hasMethod(name); !ok {
			rt.vm.Raise(fmt.Sprintf("cannot defer %.80q: %s has no such method", name, e.Name), hint)
		}
		call = e.deferred(name, rt.running.system)
	}
	rt.vm.Charge(deferCost + len(a.Values))
	rt.deferRoom -= 1 + len(a.Values)/8
	if rt.deferRoom < 0 {
		rt.vm.Abort("too many calls have been deferred", "defer one call for each entity, and loop inside it")
	}
	args := slices.Clone(a.From(3))
	for i, v := range args {
		args[i] = rt.detached(v)
	}
	rt.enqueue(call, args)
	return nil
}

func (e entity) deferred(name string, system *construct) deferredCall {
	return deferredCall{handler: e.handler(name, system), entity: e, name: name}
}

func (rt *runtime) enqueue(call deferredCall, args []lua51.Value) {
	call.args = args
	rt.deferred = append(rt.deferred, call)
}

// runDeferred makes the deferred calls, by entity and then in the order they were
// asked for. One entity's calls, and all that those defer in turn, share a budget:
// the one given, or for 0 what is left of the last.
func (rt *runtime) runDeferred(budget int) error {
	rt.deferRoom = spareDefers
	if len(rt.deferred) == 0 {
		return nil
	}
	rt.zones.beginBatch()
	defer rt.zones.endBatch()
	batch := rt.deferred
	rt.deferred = nil
	slices.SortStableFunc(batch, func(a, b deferredCall) int { return storage.Compare(a.entity.place, b.entity.place) })
	for len(batch) > 0 {
		n := 1
		for n < len(batch) && batch[n].entity.handle == batch[0].entity.handle {
			n++
		}
		rt.deferRoom = spareDefers
		if budget > 0 {
			rt.vm.SetBudget(budget)
		}
		for round := batch[:n]; len(round) > 0; round, rt.deferred = rt.deferred, nil {
			if err := rt.runRound(round); err != nil {
				return err
			}
		}
		batch = batch[n:]
	}
	rt.deferRoom = spareDefers
	return nil
}

// sitsOut reports whether a type's hooks must not run, because the tick is being redone.
func (rt *runtime) sitsOut(c *class) bool { return c.stored.Cosmetic() && rt.app.Redoing() }

func (rt *runtime) runRound(round []deferredCall) error {
	for i := range round {
		if d := &round[i]; d.entity.place.Alive() && !rt.sitsOut(d.entity.class) {
			a := d.entity.activity(d.handler, d.name)
			a.budget = 0
			var buffer [4]lua51.Value
			if err := rt.call(&a, d.value, append(append(buffer[:0], d.entity.value()), d.args...)...); err != nil {
				return err
			}
		}
	}
	return nil
}
