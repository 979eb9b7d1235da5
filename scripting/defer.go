package scripting

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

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
	name string
	// args starts with the entity.
	args []lua.LValue
}

func (d deferredCall) entity() *entity { return d.args[0].(*entity) }

func (e *entity) deferCall(ls *lua.LState) lua.LValue {
	e.requireControl(ls, "defer a call on")
	name := nameArgument(ls, "defer", 2)
	if ok, hint := e.class.hasMethod(name); !ok {
		lua51.Raise(ls, fmt.Sprintf("cannot defer %.80q: %s has no such method", name, e.class.Name), hint)
	}
	e.rt.vm.Charge(ls, deferCost+ls.GetTop())
	if e.rt.deferRoom -= 1 + ls.GetTop()/8; e.rt.deferRoom < 0 {
		e.rt.vm.Abort(ls, "too many calls have been deferred", "defer one call for each entity, and loop inside it")
	}
	var args []lua.LValue
	for i := 3; i <= ls.GetTop(); i++ {
		args = append(args, ls.Get(i))
	}
	e.enqueue(name, e.rt.running.system, args)
	return nil
}

func (e *entity) enqueue(name string, system *construct, args []lua.LValue) {
	e.rt.deferred = append(e.rt.deferred, deferredCall{e.class.handler(name, system), name, append([]lua.LValue{e}, args...)})
}

// runDeferred makes the deferred calls, by entity and then in the order they were
// asked for. One entity's calls, and all that those defer in turn, share a budget:
// the one given, or for 0 what is left of the last.
func (rt *runtime) runDeferred(budget int) error {
	if rt.deferRoom = spareDefers; len(rt.deferred) == 0 {
		return nil
	}
	rt.zones.beginBatch()
	defer rt.zones.endBatch()
	batch := rt.deferred
	rt.deferred = nil
	slices.SortStableFunc(batch, func(a, b deferredCall) int { return storage.Compare(a.entity().stored, b.entity().stored) })
	for len(batch) > 0 {
		n := 1
		for n < len(batch) && batch[n].entity() == batch[0].entity() {
			n++
		}
		if rt.deferRoom = spareDefers; budget > 0 {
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
	for _, d := range round {
		if e := d.entity(); e.stored.Alive() && !rt.sitsOut(e.class) {
			a := e.activity(d.handler, d.name)
			a.budget = 0
			if _, err := rt.call(a, d.value, d.args...); err != nil {
				return err
			}
		}
	}
	return nil
}
