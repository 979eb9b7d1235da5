package scripting

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lint"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// The instructions that one call from the engine may use, with all that it causes.
const (
	hookBudget  = 20_000_000
	startBudget = 30_000_000
)

// A runtime is the Lua side of one App.
type runtime struct {
	app   *framework.App
	store *storage.Store
	vm    *lua51.VM

	mods    map[*schema.Mod]*mod
	files   map[string]*file // by chunk name
	classes []*class         // by storage type
	systems map[*schema.System]*construct
	// builtins is the methods that every entity has.
	builtins *construct
	// entityHooks and mainHooks include those of plugins.
	entityHooks, mainHooks []string
	// methodNames holds every name that any entity's script defines.
	methodNames map[string]bool
	// apiNames lists the members of tnx, and program is the parsed scripts, until they have been checked.
	apiNames []string
	program  *lint.Program
	faults   diag.List
	loaded   bool
	audit    int

	proxies     []*entity // by Handle.Index
	entityState [2]*state.Table
	timers      [2]agenda
	scratch     state.Journal
	// stale holds the proxies of destroyed entities that the current call has met.
	stale    map[storage.Handle]*entity
	deferred []deferredCall
	// deferRoom is how many more calls may be deferred before the queue is next run.
	deferRoom int
	// generations says where a commit is among the entities that it finishes.
	generations generations
	// missed holds the methods that a timer has been found to lack.
	missed map[string]bool
	// watched is the tick whose time the watchdog is counting.
	watched storage.Tick
	// running describes the call in progress, and depth counts nested ones.
	running activity
	depth   int

	zones    zones
	profiler *profiler
}

// An activity is a call from the engine into a script.
type activity struct {
	mod *schema.Mod
	// owner and name say what is running, as in Apple:update.
	owner, name string
	entity      *entity
	// system lends its methods to entities while its hooks run.
	system *construct
	// cosmetic code must not change the simulation.
	cosmetic bool
	// readOnly code is cosmetic, and must not change the cosmetic side either.
	readOnly bool
	// test code may see cosmetic entities, and load files late.
	test   bool
	budget int // 0 to go on with the last
}

func newRuntime(app *framework.App, profile *Profile) *runtime {
	rt := &runtime{
		app: app, store: app.Store(), zones: zones{app: app},
		mods: map[*schema.Mod]*mod{}, files: map[string]*file{},
		systems: map[*schema.System]*construct{}, methodNames: map[string]bool{},
		stale: map[storage.Handle]*entity{}, deferRoom: spareDefers, missed: map[string]bool{},
		entityState: [2]*state.Table{app.State("scripting.entities", false), app.State("scripting.entities", true)},
		timers:      [2]agenda{{app.State("scripting.timers", false)}, {app.State("scripting.timers", true)}},
	}
	members := map[string]bool{}
	for _, c := range app.Game().Components {
		members[c.Name] = true
		for _, f := range c.Fields {
			members[f.Name] = true
		}
	}
	rt.profiler = newProfiler(rt, profile)
	rt.vm = lua51.New(lua51.Options{
		Random:  func(*lua.LState) float64 { return app.Random(rt.running.cosmetic) },
		Members: func(name string) bool { return members[name] },
		Sample:  rt.profiler.sampler(),
	})
	rt.builtins = rt.entityMethods()
	rt.nameHooks()
	return rt
}

// call runs a function. At the top level its error is a *diag.Diagnostic. Inside
// another call it is the *lua51.Error, which goes on up through that one.
func (rt *runtime) call(a activity, fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if rt.depth == 0 && a.budget > 0 {
		if tick := rt.store.Tick(); tick != rt.watched {
			rt.watched = tick
			rt.vm.BeginSpan()
		}
		rt.vm.SetBudget(a.budget)
		rt.deferRoom += compile.MaxRequests
		if len(rt.stale) > 0 {
			clear(rt.stale)
		}
	}
	outer := rt.running
	rt.running = a
	outerZone := rt.zones.enter(&a, rt.depth == 0)
	rt.depth++
	result, err := rt.vm.Call(fn, args...)
	rt.depth--
	outerZone.Resume()
	rt.running = outer
	if err == nil {
		return result, nil
	}
	failure, _ := errors.AsType[*lua51.Error](err)
	rt.annotate(failure, a)
	if rt.depth > 0 {
		return nil, failure
	}
	rt.deferred, rt.deferRoom, rt.generations = nil, spareDefers, generations{}
	rt.vm.BeginSpan()
	return nil, rt.diagnose(failure)
}

// run is call for a hook that is not part of a sweep: what it defers follows it at once,
// on the same budget.
func (rt *runtime) run(a activity, fn lua.LValue, args ...lua.LValue) error {
	if _, err := rt.call(a, fn, args...); err != nil || rt.depth > 0 {
		return err
	}
	return rt.runDeferred(0)
}

// requireSimulation refuses an action that would let cosmetic code change the simulation.
func (rt *runtime) requireSimulation(ls *lua.LState, action string) {
	if rt.requireWriter(ls, action); rt.running.cosmetic {
		name := rt.running.entity.class.Name
		lua51.Raise(ls, name+" is cosmetic, and cannot "+action, promote(name))
	}
}

// requireWriter refuses any change at all by a read-only hook.
func (rt *runtime) requireWriter(ls *lua.LState, action string) {
	if rt.running.readOnly {
		lua51.Raise(ls, rt.running.name+" only looks at the world, and cannot "+action,
			"do it in update, which runs in every tick whether or not anything is drawn")
	}
}

func (rt *runtime) modNamed(name string) *mod {
	for definition, m := range rt.mods {
		if definition.Name == name {
			return m
		}
	}
	return nil
}

func (rt *runtime) systemNamed(name string) *construct {
	for definition, script := range rt.systems {
		if name != "" && definition.Mod.Name+":"+definition.Name == name {
			return script
		}
	}
	return nil
}

func promote(name string) string {
	return "add a Temporal component, such as CTransform, to " + name + " to make it part of the simulation"
}
