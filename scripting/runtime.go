package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lint"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/scalar"
	"github.com/tnxrun/tnx/storage"
)

// A runtime is the Lua side of one App.
type runtime struct {
	app      *framework.App
	store    *storage.Store
	vm       *lua51.VM
	compiler *lower.Compiler
	machine  *scalar.Machine
	world    scalar.World
	clock    clock

	mods    map[*schema.Mod]*mod
	files   map[string]*file // by chunk name
	classes []*class         // by storage type
	systems map[*schema.System]*construct
	enums   map[*schema.Field][]lua51.Value
	// mains finds a mod by the class of its main script's self.
	mains map[*lua51.Class]*mod
	// named finds a class as a save names it.
	named map[string]*lua51.Class
	// gone is the class of entities whose handles are stale, and unmadeState that of an entity's state while it has none.
	gone        *class
	unmadeState *lua51.Class
	// steady holds the plugins' functions that wide programs can call.
	steady map[*lua51.Function]compile.Steady
	// builtins is the methods that every entity has, and ordinaryBuiltins those that only api 2 sees.
	builtins, ordinaryBuiltins *construct
	// nothing is the hook that a parent lacks.
	nothing lua51.Value
	// entityHooks and mainHooks include those of plugins.
	entityHooks, mainHooks []string
	// methodNames holds every name that any entity's script defines.
	methodNames map[string]bool
	// reserved lists the members of tnx that are nil, and not misspelt, if no plugin adds them.
	reserved []string
	data     gameData
	clients  clientSide
	// clientMembers has the paths in tnx that only they have.
	clientMembers []string
	// apiNames lists the members of tnx, and program is the parsed scripts, until they have been checked.
	apiNames []string
	program  *lint.Program
	faults   diag.List
	loaded   bool
	audit    int

	// The rest of this group is for a game in which any mod has api 2. owners has the mod, if there is one, for each
	// key of the root that loading leaves, and instances the closures that it leaves of each function.
	units       []*unit
	unitsByName map[string]*unit
	reruns      map[string]int // by file and purpose
	unitOf      map[*lua51.Unit]*unit
	owners      map[string]*mod
	instances   map[*lua51.Proto][]*lua51.Function
	located     map[*byte][]*lua51.Proto // by the address of a save's outline, which may be long
	assigned    map[string]bool

	entityState [2]*heap.Table
	timers      [2]agenda
	// presenceRows remembers what presences has returned.
	presenceRows map[*schema.Component][]*storage.Row
	scratch      heap.Journal
	// inits is spare room for a spawn, and spawning lists the entities whose on_spawn is running.
	inits    []schema.Init
	spawning []storage.Handle
	deferred []deferredCall
	// deferRoom is how many more calls may be deferred before the queue is next run.
	deferRoom int
	// generations says where a commit is among the entities that it finishes.
	generations generations
	// missed holds the methods that a timer has been found to lack.
	missed map[string]bool
	// shortLoops holds the places that have been warned of.
	shortLoops map[diag.Pos]bool
	// watched is the tick whose time the watchdog is counting.
	watched storage.Tick
	// running describes the call in progress, and depth counts nested ones.
	running *activity
	depth   int
	// activities is where the calls in progress are described, and nesting counts them, with those that a test has set aside.
	activities []*activity
	nesting    int
	// interpreted is set if nothing is compiled, and scalarOnly if nothing is wide.
	interpreted, scalarOnly bool

	zones    zones
	profiler *profiler
}

func newRuntime(app *framework.App, p *Plugin) *runtime {
	rt := &runtime{
		app: app, store: app.Store(), zones: zones{app: app}, audit: p.Audit, scalarOnly: p.ScalarOnly,
		mods: map[*schema.Mod]*mod{}, files: map[string]*file{},
		systems: map[*schema.System]*construct{}, methodNames: map[string]bool{},
		enums: map[*schema.Field][]lua51.Value{}, mains: map[*lua51.Class]*mod{}, unmadeState: &lua51.Class{Name: "e.state"},
		named: map[string]*lua51.Class{}, unitsByName: map[string]*unit{}, reruns: map[string]int{}, presenceRows: map[*schema.Component][]*storage.Row{}, unitOf: map[*lua51.Unit]*unit{}, owners: map[string]*mod{},
		instances: map[*lua51.Proto][]*lua51.Function{}, located: map[*byte][]*lua51.Proto{}, assigned: map[string]bool{},
		steady: map[*lua51.Function]compile.Steady{}, deferRoom: spareDefers, missed: map[string]bool{}, shortLoops: map[diag.Pos]bool{},
		world: scalar.World{Store: app.Store()}, running: &activity{}, interpreted: app.Game().Engine.Width == schema.WidthScalar,
	}
	rt.profiler = newProfiler(rt, p.Profile)
	rt.named[rt.unmadeState.Name] = rt.unmadeState
	rt.vm = lua51.New(lua51.Options{
		Ordinary:     slices.ContainsFunc(app.Game().Mods, isOrdinary),
		Classic:      slices.ContainsFunc(app.Game().Mods, func(m *schema.Mod) bool { return !isOrdinary(m) }),
		Random:       func() float64 { return app.Random(rt.running.cosmetic) },
		TimeFactor:   min(max(p.WatchdogFactor, 0), MaxWatchdogFactor),
		State:        (*states)(rt),
		Sample:       rt.profiler.sampler(),
		StoppedShort: rt.warnOfShortLoop,
	})
	rt.vm.Cold = true
	rt.compiler = &lower.Compiler{VM: rt.vm, Reading: rt.clock.reading, Profiled: p.Profile != nil}
	rt.machine = scalar.New(rt.compiler, &rt.world)
	if app.Executor().SIMD() {
		rt.machine.UseNative(scalar.DefaultWarmUp)
	}
	rt.scratch.Use(rt.vm.Names)
	for i, isCosmetic := range [...]bool{false, true} {
		rt.entityState[i] = rt.stateTable(statePrefix+"entities", isCosmetic)
		rt.entityState[i].Journal().Use(rt.vm.Names)
		rt.timers[i] = newAgenda(app.State(statePrefix+"timers", isCosmetic), rt.vm.Names)
	}
	rt.builtins, rt.ordinaryBuiltins, rt.world.Presences = entityMethods(), ordinaryMethods(), rt.presences
	rt.gone = rt.newGoneClass()
	rt.clientMembers = clientMembers(app)
	rt.nameHooks()
	return rt
}

// isOrdinary reports whether a mod's scripts are ordinary Lua, in which nothing is frozen.
func isOrdinary(m *schema.Mod) bool { return m.API >= 2 }

func (rt *runtime) simulation() *heap.Journal { return rt.entityState[0].Journal() }

func (rt *runtime) stateTable(name string, isCosmetic bool) *heap.Table {
	return (*heap.Table)(rt.app.State(name, isCosmetic))
}

// requireSimulation refuses an action that would let cosmetic code change the simulation.
func (rt *runtime) requireSimulation(action string) {
	if rt.running.client {
		rt.vm.Raise("the client script cannot "+action+": that would change the simulation on this peer alone", clientHint)
	}
	rt.requireWriter(action)
	if rt.running.cosmetic {
		name := rt.running.entity.Name
		rt.vm.Raise(name+" is cosmetic, and cannot "+action, promote(name))
	}
}

// requireWriter refuses any change at all by a read-only hook.
func (rt *runtime) requireWriter(action string) {
	if rt.running.readOnly {
		rt.vm.Raise(rt.running.name+" only looks at the world, and cannot "+action,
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
