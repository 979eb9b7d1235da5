package framework

import (
	"errors"
	"io/fs"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/rollback"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// BundledPrefix goes before a name in Options.Mods, to pick the bundled mod even if a folder has that name.
const BundledPrefix = "<bundled>/"

// Options says what to run.
type Options struct {
	// Mods holds folders, mod.toml files or names of bundled mods.
	Mods []string
	// ModDirs holds folders in which to look for dependencies.
	ModDirs []string
	// Bundled has a folder for each mod that can be named without a path.
	Bundled fs.FS
	// Set holds KEY=VALUE overrides of engine settings and of mods' settings.
	Set  []string
	Seed uint64
	// Save or Replay, if set, is what the world starts from. Its seed and settings apply,
	// unless Seed is not 0 or Set has the same key. A replay also gives each tick its
	// input, and the first tick that does not end as recorded returns an error.
	Save   *Save
	Replay *Replay
	// AcceptLoss loads a save even if the mods have no place for some of its data.
	AcceptLoss bool
	// Record keeps what SaveReplay needs.
	Record bool
	// HashTicks makes TickHash work. Record and Replay imply it.
	HashTicks bool
	// Players is how many join in tick 1, or in the tick after a load, unless SetSeats says otherwise. Zero means 1.
	Players int
	// Online prepares for a session in which other peers' input comes late. It implies HashTicks and rollback,
	// and keeps at least half a second of history. A rollback then also rewinds the volatile and cold
	// fields of the simulation's entities, and brings their cosmetic spawns into line. The checksum is the same.
	Online bool
	// Plugins are built in order.
	Plugins []Plugin
	// Log receives what scripts print and what the engine notices. The zero
	// Logger discards it.
	Log zerolog.Logger
}

// onlineSpareFrames keeps the window of a game with a slow tick from being only a few.
const onlineSpareFrames = 4

// An App is one world and everything that acts on it. It belongs to one goroutine.
type App struct {
	options  Options
	warnings diag.List
	registry Registry

	world    *world.World
	history  *rollback.History
	inputs   inputlog.Log
	files    files
	peer     Peer
	executor *systems.Executor
	schedule []*scheduled

	tickTime histogram
	watch    stopwatch
	zones    []*Zone
	// redone is set if the running tick, or else the last, had run before.
	redone bool
	// quitting is set once a tick has asked to stop.
	quitting bool
	quitAt   storage.Tick
}

// New loads and checks the mods, and prepares an empty world. If they have
// faults, the error is a diag.List of all of them. Close releases the App.
func New(options Options) (*App, error) {
	a := &App{options: options}
	a.registry.inputs = &a.inputs
	a.peer = Peer{app: a, Player: 1}
	a.registry.OnRename(a.peer.rename)
	a.watch.start()
	if err := a.files.adopt(&a.options); err != nil {
		return nil, err
	}
	r := &a.registry
	for i, p := range append([]Plugin{builtinSystems{}}, options.Plugins...) {
		r.owner = owner{plugin: p.Name(), index: i, rank: firm}
		if err := p.Build(r); err != nil {
			return nil, pluginError(p.Name(), err)
		}
	}
	r.built = true
	game, warnings := load.Load(load.Options{
		Mods: options.Mods, ModDirs: options.ModDirs, Bundled: options.Bundled,
		Set: options.Set, Carried: a.files.carried, Builtins: r.definitions, Tables: r.tables.items, Features: r.features, Maps: r.maps,
	})
	if game == nil {
		return nil, warnings
	}
	a.warnings = warnings
	if e := &game.Engine; options.Online {
		e.Rollback, e.TemporalFrames = true, max(e.TemporalFrames, min(e.TickRate/2+onlineSpareFrames, load.MaxTemporalFrames))
	}
	w, err := world.New(world.Options{
		Game: game, Seed: a.Seed(), On: &r.on, Report: a.report, Timed: a.timeParents, Online: options.Online,
		Hashing: options.HashTicks || options.Record || options.Replay != nil || options.Online,
	})
	if err != nil {
		if !a.warnings.Failed() { // Otherwise it follows from a fault already reported.
			a.report(err)
		}
		return nil, a.warnings
	}
	a.world, a.history = w, rollback.New(w, a.notifyRewind)
	a.executor = systems.NewExecutor(game.Engine.Workers, game.Engine.SIMD != "off")
	a.report(a.files.attach(a))
	w.CheckSpawns(a.report)
	for i := 0; i < len(r.loaders); i++ { // One may add another.
		a.runLoader(r.loaders[i])
	}
	r.closed = true
	a.checkLiterals()
	a.report(a.orderSystems())
	if !a.warnings.Failed() {
		a.report(a.files.open(a))
	}
	if a.warnings.Failed() {
		_ = a.release() // The faults matter more.
		return nil, a.warnings
	}
	return a, nil
}

func (a *App) runLoader(l loader) {
	a.registry.owner = l.by
	a.report(l.load(a))
}

// report adds an error to the diagnostics of loading. One from errors.Join is taken apart, since
// errors.As would find only the first diagnostic in it.
func (a *App) report(err error) {
	_, isList := errors.AsType[diag.List](err)
	_, isDiagnostic := errors.AsType[*diag.Diagnostic](err)
	if joined, ok := err.(interface{ Unwrap() []error }); ok && (isList || isDiagnostic) {
		for _, part := range joined.Unwrap() {
			a.report(part)
		}
	} else {
		a.warnings = append(a.warnings, diag.All(err)...)
	}
}

// Close lets the plugins finish, stops the workers and releases the store.
func (a *App) Close() error {
	var errs []error
	for _, finish := range a.registry.onClose {
		errs = append(errs, finish())
	}
	return errors.Join(append(errs, a.release())...)
}

func (a *App) release() error {
	a.executor.Close()
	return a.Store().Close()
}

// Warnings returns what loading found that does not stop the game.
func (a *App) Warnings() diag.List { return a.warnings }

// Game returns the loaded definitions.
func (a *App) Game() *schema.Game { return a.world.Game }

// Store returns the entities. Spawn through the App, so that hooks run, and leave
// publishing, discarding and rewinding to it.
func (a *App) Store() *storage.Store { return a.world.Store }

// Executor returns the workers, for a system that sweeps chunks.
func (a *App) Executor() *systems.Executor { return a.executor }

// Seed returns the seed of every random number.
func (a *App) Seed() uint64 { return a.options.Seed }

// Log returns the logger.
func (a *App) Log() *zerolog.Logger { return &a.options.Log }
