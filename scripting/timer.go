package scripting

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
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
func (rt *runtime) startTimer(ls *lua.LState, function string, owner state.Value, has func(string) (ok bool, hint string)) lua.LValue {
	seconds, method := numberArgument(ls, function, 2, 1), ls.Get(3)
	period, repeats := seconds*float64(rt.app.Game().Engine.TickRate), function == "every"
	if !(period >= 0) || math.IsInf(period, 0) || repeats && period*maxFirings < 1 {
		lua51.Raise(ls, fmt.Sprintf("%s cannot wait %s seconds", function, lua51.FormatNumber(seconds)), "to run in every tick, use the update hook")
	}
	if method.Type() != lua.LTString {
		lua51.Raise(ls, fmt.Sprintf("argument 2 of %s must be the name of a method, not %s", function, typeName(method)),
			fmt.Sprintf(`timers are data, so that they can be rolled back and saved: write self:%s(seconds, "method", …)`, function))
	}
	if ok, hint := has(method.String()); !ok {
		lua51.Raise(ls, fmt.Sprintf("%s names the method %.80q, which does not exist", function, method.String()), hint)
	}
	rt.vm.Charge(ls, timerCost)
	isCosmetic := owner.Entity().Cosmetic()
	s := rt.agendaOf(isCosmetic)
	if timers := s.root.Get(keyTimers).Table(); timers != nil && timers.Size() >= maxTimers {
		rt.vm.Abort(ls, fmt.Sprintf("there are already %d timers", maxTimers), "for many entities, count down in a field, in a hook that compiles wide")
	}
	im := importer{rt: rt, ls: ls, journal: s.root.Journal()}
	timer := im.journal.NewTable()
	for i := 4; i <= ls.GetTop(); i++ {
		child(timer, keyArgs).Set(state.Number(float64(i-3)), im.value(ls.Get(i)))
		child(timer, keyArgs).Set(keyCount, state.Number(float64(i-3)))
	}
	im.finish()
	timer.Set(keyOwner, owner)
	timer.Set(keyMethod, state.String(method.String()))
	timer.Set(keyStart, state.Number(float64(rt.app.Elapsed())))
	timer.Set(keyPeriod, state.Number(period))
	timer.Set(keyRepeats, state.Bool(repeats))
	if system := rt.running.system; system != nil {
		timer.Set(keySystem, state.String(system.name))
	}
	switch id := s.add(timer).Number(); {
	case !isCosmetic:
		return rt.vm.Number(id)
	case rt.running.cosmetic:
		return rt.vm.Number(-id)
	}
	return lua.LNil // The simulation must not learn anything of the cosmetic side.
}

func (m *mod) cancel(ls *lua.LState) int {
	cancelled := false
	if ls.Get(1) != lua.LNil {
		id := numberArgument(ls, "tnx.cancel", 1, 1)
		if m.rt.requireWriter(ls, "cancel a timer"); id > 0 {
			m.rt.requireSimulation(ls, "cancel the simulation's timer")
		}
		if id > 0 || m.rt.running.cosmetic {
			cancelled = m.rt.agendaOf(id < 0).cancel(state.Number(math.Abs(id)))
		}
	}
	ls.Push(lua.LBool(cancelled))
	return 1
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
	name, owner := timer.Get(keyMethod).Text(), timer.Get(keyOwner)
	var a activity
	var method member
	var self lua.LValue
	if m := rt.modNamed(owner.Text()); m != nil {
		method, _ = m.main.method(name)
		a, self = activity{mod: m.Mod, owner: "main", name: name, budget: hookBudget}, m.self()
	} else if e, ok := rt.resolve(owner.Entity()).(*entity); ok && e.stored.Alive() {
		h := e.class.handler(name, rt.systemNamed(timer.Get(keySystem).Text()))
		a, method, self = e.activity(h, name), h.member, e
	}
	if method.value == nil { // The owner has just been destroyed, or an edit has removed the method.
		if what := a.owner + ":" + name; self != nil && !rt.missed[what] {
			rt.missed[what] = true
			rt.app.Log().Warn().Int64("tick", int64(rt.app.Tick())).Msgf("a timer calls %s, which no longer exists", what)
		}
		return nil
	}
	args := []lua.LValue{self}
	if stored := timer.Get(keyArgs).Table(); stored != nil {
		for i := 1; float64(i) <= min(stored.Get(keyCount).Number(), maxArguments); i++ {
			args = append(args, rt.luaValue(stored.Get(state.Number(float64(i))), false))
		}
	}
	return rt.run(a, method.value, args...)
}
