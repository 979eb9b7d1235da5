package scripting

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const (
	// timerCost prices a timer in instructions, which bounds their memory.
	timerCost = 300
	maxTimers = 150_000
	// maxFirings is how often one timer may be due in a tick.
	maxFirings = 64
	// maxArguments is more than any call can pass, and guards against a damaged save.
	maxArguments = 1 << 16
)

func (rt *runtime) agendaOf(isCosmetic bool) agenda {
	if isCosmetic {
		return rt.timers[1]
	}
	return rt.timers[0]
}

// startTimer is after and every. has says whether the owner has a method.
func (rt *runtime) startTimer(a lua51.Args, function string, owner state.Value, has func(string) (ok bool, hint string)) lua51.Value {
	seconds, method := numberArgument(a, function, 2, 1), a.Get(3)
	period, repeats := seconds*float64(rt.app.Game().Engine.TickRate), function == "every"
	if !(period >= 0) || math.IsInf(period, 0) || repeats && period*maxFirings < 1 {
		rt.vm.Raise(fmt.Sprintf("%s cannot wait %s seconds", function, lua51.FormatNumber(seconds)), "to run in every tick, use the update hook")
	}
	ordinary := rt.vm.Ordinary()
	switch {
	case method.Is(heap.KindString):
		if ok, hint := has(method.Text()); !ok {
			rt.vm.Raise(fmt.Sprintf("%s names the method %.80q, which does not exist", function, method.Text()), hint)
		}
	case !ordinary:
		rt.vm.Raise(fmt.Sprintf("argument 2 of %s must be the name of a method, not %s", function, typeName(method)),
			fmt.Sprintf(`timers are data, so that they can be rolled back and saved: write self:%s(seconds, "method", …)`, function)+lua51.OrAPI2)
	case !method.Is(heap.KindFunction):
		badValue(a, function, 2, "a function or the name of a method", method)
	}
	rt.vm.Charge(timerCost)
	isCosmetic := owner.Entity().Cosmetic()
	s := rt.agendaOf(isCosmetic)
	if timers := s.root.Get(keyTimers).Table(); timers != nil && timers.Size() >= maxTimers {
		rt.vm.Abort(fmt.Sprintf("there are already %d timers", maxTimers), "for many entities, count down in a field, in a hook that compiles wide")
	}
	im := importer{rt: rt, journal: (*heap.Journal)(s.root.Journal())}
	timer := s.newTimer(len(a.Values) == 3 && rt.running.system == nil)
	var args *state.Table
	for i, v := range a.From(3) {
		v = rt.detached(v)
		switch {
		case ordinary: // The timer is not in state yet, so its number and the argument's stand for the place.
			place := lua51.Number(s.root.Get(keyLast).Number() + 1/float64(i+2))
			rt.refuseForeign(rt.vm.Adopt(im.journal, s.root.Value().Heap(), place, v))
		case i > 0:
			v = im.value(v)
		}
		if i == 0 {
			(*heap.Table)(timer).Set(keyMethod.Heap(), v)
			continue
		}
		if args == nil {
			args = s.child(timer, keyArgs)
		}
		(*heap.Table)(args).SetItem(i, v)
		args.Set(keyCount, state.Number(float64(i)))
	}
	im.finish()
	timer.Set(keyOwner, owner)
	timer.Set(keyStart, state.Number(float64(rt.app.Elapsed())))
	timer.Set(keyPeriod, state.Number(period))
	timer.Set(keyRepeats, state.Bool(repeats))
	if system := rt.running.system; system != nil {
		timer.Set(keySystem, state.String(system.name))
	}
	switch id := s.add(timer).Number(); {
	case !isCosmetic:
		return lua51.Number(id)
	case rt.running.cosmetic:
		return lua51.Number(-id)
	}
	return lua51.Nil // The simulation must not learn anything of the cosmetic side.
}

func (m *mod) cancel(a lua51.Args) []lua51.Value {
	cancelled := false
	if !a.Get(1).IsNil() {
		id := numberArgument(a, "tnx.cancel", 1, 1)
		m.rt.requireWriter("cancel a timer")
		if id > 0 {
			m.rt.requireSimulation("cancel the simulation's timer")
		}
		if id > 0 || m.rt.running.cosmetic {
			cancelled = m.rt.agendaOf(id < 0).cancel(state.Number(math.Abs(id)))
		}
	}
	return a.Give(heap.Bool(cancelled))
}

// fireTimers runs the timers that are due, in the order they were made.
func (rt *runtime) fireTimers(app *framework.App) error {
	agendas := rt.timers[:]
	if app.Redoing() {
		agendas = agendas[:1] // The cosmetic side sits it out.
	}
	for _, s := range agendas {
		for timer := s.take(app.Elapsed()); timer != nil; timer = s.take(app.Elapsed()) {
			if err := rt.fire(timer); err != nil {
				return err
			}
		}
	}
	return nil
}

func (rt *runtime) fire(timer *state.Table) error {
	called, owner := (*heap.Table)(timer).Get(keyMethod.Heap()), timer.Get(keyOwner)
	name, byName := called.Text(), !called.Is(heap.KindFunction)
	if !byName {
		name = callbackName(called)
	}
	var a activity
	method := member{value: called}
	var self lua51.Value
	if m := rt.modNamed(owner.Text()); m != nil && m.main != nil {
		if byName {
			method = m.main.current(name)
		}
		a, self = m.activity(name, hookBudget), m.self()
	} else if e, ok := entityOf(rt.resolve(owner.Entity())); ok && e.place.Alive() {
		var h handler
		if system := rt.systemNamed(timer.Get(keySystem).Text()); byName {
			h = e.handler(name, system)
		} else {
			h = e.callback(called, system)
		}
		a, method, self = e.activity(h, name), h.member, e.value()
	}
	if self.IsNil() || method.value.IsNil() { // The owner has just been destroyed, or an edit has removed the method.
		if what := a.owner + ":" + name; !self.IsNil() && !rt.missed[what] {
			rt.missed[what] = true
			rt.app.Log().Warn().Int64("tick", int64(rt.app.Tick())).Msgf("a timer calls %s, which no longer exists", what)
		}
		return nil
	}
	args, see := append(make([]lua51.Value, 0, 4), self), rt.classic
	if fn := lua51.FunctionOf(method.value); fn != nil && fn.Proto != nil && fn.Proto.Ordinary {
		see = rt.luaKey
	}
	if stored := timer.Get(keyArgs).Table(); stored != nil {
		for i := 1; float64(i) <= min(stored.Get(keyCount).Number(), maxArguments); i++ {
			args = append(args, see((*heap.Table)(stored).Item(i)))
		}
	}
	return rt.run(&a, method.value, args...)
}
