package framework

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Plugin adds to an App. One value serves one App.
type Plugin interface {
	// Name identifies the plugin in errors and statistics.
	Name() string
	// Build registers what the plugin adds. It runs before any mod is read.
	Build(*Registry) error
}

// PluginOf returns the App's first plugin of a type, such as *physics.Plugin, and whether it has one.
func PluginOf[P Plugin](a *App) (found P, ok bool) {
	for _, p := range a.options.Plugins {
		if found, ok := p.(P); ok {
			return found, true
		}
	}
	return found, false
}

// A Registry takes a plugin's additions. It can be used in Build and, except for Define,
// [Declare] and Table, in the functions given to OnLoad. Using it later panics.
type Registry struct {
	owner // the one being called
	// built is set once every Build has run, and closed once every OnLoad function has.
	built, closed bool

	definitions     []load.Source
	features        []*load.Feature
	lastRank        rank
	tables          claims[load.Table]
	loaders         []loader
	systems         []*scheduled
	onStart         []func(*App) error
	on              world.Listeners
	onPublish       []func(*App) error
	onClose         []func() error
	onRewind        []func()
	onJoin, onLeave []func(Player) error
	onCommand       []func(Command) error
	onLiteral       []literalCheck
	literals        []Literal
	functions       claims[Function]
	api2Functions   claims[Function]
	clientFunctions claims[Function]
	offers          []offer
	onClientUpdate  []func()
	callSites       []CallSite
	reserved        []string
	hooks           claims[*Hook]
	controls        []Control
	inputs          *inputlog.Log
	external        []string
	maps            load.Maps
	simulationFiles []schema.File
}

type loader struct {
	by   owner
	load func(*App) error
}

// Define adds built-in components and entity types, written as a mod writes them.
// Call it in Build.
func (r *Registry) Define(toml string) {
	r.requireBuild("defines a component or an entity type")
	register(r, &r.definitions, r.source(toml))
}

func (r *Registry) source(toml string) load.Source {
	return load.Source{Name: "plugin " + r.plugin, TOML: toml}
}

// OnLoad adds a function to call once the mods are read and the store exists,
// before anything is spawned. It may return a diag.List, with warnings too. It is
// called even if the mods have faults, so that all are reported at once, and must
// then expect definitions that are marked Broken.
func (r *Registry) OnLoad(f func(*App) error) { register(r, &r.loaders, loader{r.owner, f}) }

// System adds a system.
func (r *Registry) System(s System) { register(r, &r.systems, &scheduled{System: s, owner: r.owner}) }

// OnStart adds a function to call in tick 0, after the mods' spawns.
func (r *Registry) OnStart(f func(*App) error) { register(r, &r.onStart, f) }

// OnSpawn adds a function to call inside App.Spawn, once the fields are set.
func (r *Registry) OnSpawn(f func(storage.Entity) error) { register(r, &r.on.Spawn, f) }

// OnDestroy adds a function to call at the end of a tick for each entity that was
// destroyed in it, while the entity's fields can still be used.
func (r *Registry) OnDestroy(f func(storage.Entity) error) { register(r, &r.on.Destroy, f) }

// OnRelease adds a function to call for each destroyed entity after every OnDestroy
// function has run, to drop what the plugin keeps about it. It must not spawn or destroy.
func (r *Registry) OnRelease(f func(storage.Entity)) { register(r, &r.on.Release, f) }

// OnSceneEnd adds a function to call when a change of scene has removed the entities.
func (r *Registry) OnSceneEnd(f func()) { register(r, &r.on.SceneEnd, f) }

// OnScene adds a function to call when a new scene's entities have been spawned.
func (r *Registry) OnScene(f func(name string) error) { register(r, &r.on.Scene, f) }

// OnPublish adds a function to call after each tick that succeeds, tick 0 and redone
// ones included. It must not change the world. Its error is returned by the call that
// ran the tick, and the tick stands.
func (r *Registry) OnPublish(f func(*App) error) { register(r, &r.onPublish, f) }

// OnRewind adds a function to call whenever the world goes back: in a rollback, and after
// a tick that fails. A plugin that caches anything about the world drops it there.
func (r *Registry) OnRewind(f func()) { register(r, &r.onRewind, f) }

// OnClose adds a function for App.Close to call, while the world can still be read.
// It is not called for mods that fail to load.
func (r *Registry) OnClose(f func() error) { register(r, &r.onClose, f) }

// Function adds a function for scripts. Call it in Build, so that it is there before they load.
func (r *Registry) Function(f Function) {
	if r.api2 {
		r.claimFunction(f, &r.api2Functions)
	} else {
		r.claimFunction(f, &r.functions)
	}
}

// Control declares a control that players' input may have.
func (r *Registry) Control(c Control) {
	register(r, &r.controls, c)
	r.inputs.Controls = append(r.inputs.Controls, inputlog.Control(c))
}

func (r *Registry) requireBuild(action string) {
	if r.built {
		panic(fmt.Sprintf("framework: plugin %s %s after the mods have been read: do it in Build", r.plugin, action))
	}
}

func (r *Registry) requireOpen() {
	if r.closed {
		panic("framework: a plugin used its Registry after loading")
	}
}

func register[T any](r *Registry, list *[]T, item T) {
	r.requireOpen()
	*list = append(*list, item)
}

func pluginError(name string, err error) error { return fmt.Errorf("plugin %s: %w", name, err) }
